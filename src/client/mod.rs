//! One player's side of the channel.
//!
//! The [`Replica`] holds all that the channel told. A [`View`] filters it to what the player may
//! know, and is all that the screen and the bots read. The [`Animator`] smooths a view for showing.

mod animator;
mod enemy;
mod flower_drag;
mod memory;
mod mind_control;
mod notice;
mod replica;
mod root_snare;
mod sighting;
mod sprite;
mod view;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use animator::Animator;
pub use flower_drag::FlowerDrag;
pub use notice::Notice;
pub use replica::{Creature, Replica};
pub use sighting::{Sighting, Sound, SoundKind};
pub use sprite::{Ink, Manner, Part, Pose};
pub use view::{Howl, Interaction, Light, View};

use crate::grid::{BitGrid, Patch, Tile};
use crate::protocol::{Action, Command, Packet, Welcome};
use crate::rules::{EnemyKind, Lantern, way_to_refuge};
use enemy::Reporter;
use memory::Memory;
use mind_control::MindControl;

#[derive(Clone, Debug)]
pub struct Client {
    welcome: Arc<Welcome>,
    state: State,
    /// The ground that has been seen.
    explored: BitGrid,
    // The rest follows from the above.
    lantern: Lantern,
    glow: Patch,
    /// The nearest path node.
    node: usize,
    /// The walk to the nearest hiding place, while a path monster is about.
    refuge: Option<Vec<Tile>>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct State {
    replica: Replica,
    memory: Memory,
    drag: FlowerDrag,
    mind: MindControl,
    reporter: Reporter,
}

/// A client between two ticks, without what its `Welcome` holds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Snapshot {
    state: State,
    explored: Vec<u32>,
}

impl Snapshot {
    /// With only the ground that differs from another snapshot's. Doing it twice undoes it.
    pub fn apart_from(&self, other: &Self) -> Self {
        Self { state: self.state.clone(), explored: BitGrid::differing_runs(&self.explored, &other.explored) }
    }

    /// Its explored ground, in the runs of a [`BitGrid`].
    pub fn into_explored(self) -> Vec<u32> {
        self.explored
    }
}

impl Client {
    pub fn new(welcome: Arc<Welcome>) -> Self {
        let state = State { replica: Replica::new(&welcome), ..State::default() };
        Self::restore(welcome, Snapshot { state, explored: Vec::new() })
    }

    pub fn restore(welcome: Arc<Welcome>, Snapshot { mut state, explored }: Snapshot) -> Self {
        state.replica.litter.scatter(&welcome.items);
        let mut client = Self {
            explored: BitGrid::new(welcome.map.terrain.bounds()),
            lantern: Lantern::default(),
            glow: Patch::within(welcome.tuning.sight.glow),
            node: welcome.map.trail.nearest(state.replica.me.at.tile()),
            refuge: None,
            welcome,
            state,
        };
        client.remember(&explored);
        client.look_around(true);
        client
    }

    /// Adds ground that an earlier snapshot had explored.
    pub fn remember(&mut self, explored: &[u32]) {
        self.explored.insert_runs(explored);
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot { state: self.state.clone(), explored: self.explored.to_runs() }
    }

    pub fn welcome(&self) -> &Arc<Welcome> {
        &self.welcome
    }

    pub fn replica(&self) -> &Replica {
        &self.state.replica
    }

    /// What the player may know.
    pub fn view(&self) -> View<'_> {
        View::new(self, &self.lantern, false)
    }

    /// Takes in one tick's events.
    pub fn receive(&mut self, packet: &Packet) {
        let State { replica, memory, drag, mind, .. } = &mut self.state;
        let tile_before = replica.me.at.tile();
        replica.tick = packet.tick;
        for event in &packet.events {
            memory.hear(event, replica);
            replica.apply(event, &self.welcome);
        }
        drag.receive(packet);
        mind.receive(packet);
        let has_moved = replica.me.at.tile() != tile_before;
        self.look_around(has_moved);
    }

    /// The command for an action, unless the server would only ignore it.
    pub fn command(&mut self, action: Action) -> Option<Command> {
        let State { replica, drag, .. } = &mut self.state;
        let counts = action != Action::Struggle || drag.press(replica.tick, &replica.me.traits, &self.welcome.tuning);
        counts.then_some(Command::Act(action))
    }

    /// What the client sees, when it is time to say and that has changed. Asked before each tick.
    pub fn report(&mut self) -> Option<Command> {
        self.state.reporter.report(&self.state.replica, &self.lantern, self.welcome.tuning.sight.report_every)
    }

    fn look_around(&mut self, has_moved: bool) {
        let (map, me) = (&self.welcome.map, &self.state.replica.me);
        let (tile, gaze) = (me.at.tile(), (!self.state.drag.active).then_some(me.gaze));
        if self.lantern.shine(&map.terrain, me.at, gaze, &me.traits) {
            self.explored.insert_patch(tile, &(*self.lantern.lit() | self.glow));
        }
        if has_moved {
            self.node = map.trail.nearest(tile);
            for fire in map.terrain.campfires_near(tile.centre(), View::FIRE_SEEN_FROM) {
                self.explored.insert_patch(fire, &Patch::within(self.welcome.tuning.campfire.radius));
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
