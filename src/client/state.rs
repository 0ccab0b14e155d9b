//! All that a client holds, and how a packet changes it.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::grid::{BitGrid, Patch, Studs, Tile};
use crate::protocol::{Applied, Awareness, Command, Input, Knowledge, Packet, PlayerId, Replica, Scenario, Welcome};
use crate::rules::{EnemyKind, Lantern, way_to_refuge};

#[derive(Clone, Debug)]
pub struct Client {
    pub(super) you: PlayerId,
    pub(super) scenario: Arc<Scenario>,
    pub(super) state: Awareness,
    /// The ground that has been seen.
    pub(super) explored: BitGrid,

    /// The commands for the next input.
    pub(super) commands: Vec<Command>,
    /// The inputs on their way, and the last that is known to have arrived.
    pub(super) unapplied: VecDeque<Input>,
    pub(super) applied: Option<Applied>,

    /// How far the player went in the last tick.
    pub(super) stride: Studs,

    // The rest follows from what it knows.
    pub(super) lantern: Lantern,
    pub(super) glow: Patch,
    /// The nearest path node.
    pub(super) node: usize,
    /// The walk to the nearest hiding place, while a path monster is about.
    pub(super) refuge: Option<Vec<Tile>>,
}

impl Client {
    /// How far off a campfire shows through the trees.
    const FIRE_SEEN_FROM: Studs = Studs::whole(40);

    pub fn new(Welcome { scenario, knowledge: Knowledge { you, mut state, explored } }: Welcome) -> Self {
        state.replica.items.scatter(&scenario.items);
        let mut client = Self {
            you,
            explored: BitGrid::new(scenario.map.terrain.bounds()),
            commands: Vec::new(),
            unapplied: VecDeque::new(),
            applied: None,
            stride: Studs(0),
            lantern: Lantern::default(),
            glow: Patch::within(scenario.tuning.sight.glow),
            node: scenario.map.trail.nearest(state.replica.me.at.tile()),
            refuge: None,
            scenario,
            state,
        };
        client.remember(&explored);
        client.look_around(true);
        client
    }

    /// Adds ground that was explored earlier.
    pub fn remember(&mut self, explored: &[u32]) {
        self.explored.insert_runs(explored);
    }

    pub fn you(&self) -> PlayerId {
        self.you
    }

    pub fn scenario(&self) -> &Arc<Scenario> {
        &self.scenario
    }

    pub fn knowledge(&self) -> Knowledge {
        Knowledge { you: self.you, state: self.state.clone(), explored: self.explored.to_runs() }
    }

    pub fn replica(&self) -> &Replica {
        &self.state.replica
    }

    /// Takes in one tick's events.
    pub fn receive(&mut self, packet: &Packet) {
        self.applied = packet.applied;
        self.unapplied.retain(|input| packet.applied.is_some_and(|applied| applied.sequence < input.sequence));
        let Awareness { replica, memory, drag, mind, .. } = &mut self.state;
        let before = replica.me.at;
        replica.receive(packet, self.you, &self.scenario.tuning, |event, replica| memory.hear(event, replica));
        memory.forget(&packet.events);
        drag.receive(packet);
        mind.receive(packet);
        self.stride = before.distance(replica.me.at);
        let has_moved = replica.me.at.tile() != before.tile();
        self.look_around(has_moved);
    }

    fn look_around(&mut self, has_moved: bool) {
        let (map, me) = (&self.scenario.map, &self.state.replica.me);
        let (tile, gaze) = (me.at.tile(), (!self.state.drag.active).then_some(me.gaze));
        if self.lantern.shine(&map.terrain, me.at, gaze, &me.traits) {
            self.explored.insert_patch(tile, &(*self.lantern.lit() | self.glow));
        }
        if has_moved {
            self.node = map.trail.nearest(tile);
            for fire in map.terrain.campfires_near(tile.centre(), Self::FIRE_SEEN_FROM) {
                self.explored.insert_patch(fire, &Patch::within(self.scenario.tuning.campfire.radius));
            }
        }
        if !self.state.replica.creatures.iter().any(|creature| creature.kind == EnemyKind::PathMonster) {
            self.refuge = None;
        } else if has_moved || self.refuge.is_none() {
            self.refuge = Some(way_to_refuge(&map.terrain, tile).unwrap_or_default());
        }
        let mut memory = std::mem::take(&mut self.state.memory);
        memory.look(&self.view());
        self.state.memory = memory;
    }
}
