//! The `Client` struct, and how a packet updates it.

use std::collections::VecDeque;
use std::sync::Arc;

use woodlands_core::common::{GroundItems, HidingPathCache, Lantern};
use woodlands_core::grid::{BitGrid, Patch, Rect, RectIndex, Studs, Tile};
use woodlands_core::level::Map;

use crate::protocol::{
    Applied, Command, Friend, GameResult, Input, Knowledge, KnownState, LegProgress, Memory, Packet, PlayerId, Replica,
    Scenario, Status, SyncEvent, Welcome,
};

#[derive(Clone, Debug)]
pub struct Client {
    pub(super) you: PlayerId,
    pub(super) scenario: Arc<Scenario>,
    pub(super) state: KnownState,
    /// The ground that has been seen.
    pub(super) explored: BitGrid,

    /// The commands for the next input.
    pub(super) commands: Vec<Command>,
    /// How many inputs it has sent.
    pub(super) sent: u32,
    /// The inputs that the host has not applied yet, and the last one that it has.
    pub(super) unapplied: VecDeque<Input>,
    pub(super) applied: Option<Applied>,
    pub(super) result: Option<Box<GameResult>>,

    /// How far the player went in the last tick.
    pub(super) last_step: Studs,
    /// How far each nearby friend who moved went in the last tick.
    pub(super) friend_steps: Vec<(PlayerId, Studs)>,

    // The remaining fields are derived from `state`.
    /// The map of the current leg, with its gates as they were last seen.
    pub(super) map: Arc<Map>,
    /// Where the props of every leg are at the start.
    pub(super) prop_places: Arc<RectIndex>,
    /// The player's own, or that of the friend whom they watch.
    pub(super) lantern: Lantern,
    /// One for each friend. It is dark unless its light is shared.
    pub(super) friend_lanterns: Vec<Lantern>,
    /// One for each lamp.
    pub(super) lamps: Vec<Lantern>,
    pub(super) glow: Patch,
    /// The ground that is visible once the eyes have adjusted to the dark. Empty until then.
    pub(super) dark_glow: Patch,
    pub(super) nearest_node: usize,
    /// The walk to the nearest hiding place, while a path monster is about.
    pub(super) refuge: Option<Vec<Tile>>,
    refuges: HidingPathCache,
}

impl Client {
    /// How far off a campfire shows through the trees.
    const FIRE_SEEN_FROM: Studs = Studs::whole(40);
    /// How many friends count when sharing out hiding places. Each one costs a search.
    const MAX_REFUGE_RIVALS: usize = 7;

    pub fn new(Welcome { scenario, knowledge: Knowledge { you, mut state, explored } }: Welcome) -> Self {
        let leg_info = scenario.current_leg(&state.road);
        state.replica.items.set_initial(&leg_info.items);
        state.replica.me.stats = state.replica.me.stats.clamped();
        let mut client = Self {
            you,
            explored: BitGrid::new(leg_info.map.terrain.bounds()),
            map: Arc::clone(&leg_info.map),
            prop_places: Arc::new(index_props(&scenario)),
            commands: Vec::new(),
            sent: 0,
            unapplied: VecDeque::new(),
            applied: None,
            result: None,
            last_step: Studs(0),
            friend_steps: Vec::new(),
            lantern: Lantern::default(),
            friend_lanterns: Vec::new(),
            lamps: Vec::new(),
            dark_glow: Patch::default(),
            glow: Patch::within(scenario.tuning.sight.glow),
            nearest_node: leg_info.map.trail.nearest(state.replica.me.at.tile()),
            refuge: None,
            refuges: HidingPathCache::default(),
            scenario,
            state,
        };
        client.add_explored(&explored);
        client.show_gates(client.map.terrain.bounds());
        client.update_visibility(true);
        client
    }

    /// Adds ground that was explored earlier.
    pub fn add_explored(&mut self, explored: &[u32]) {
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
        let is_new_leg = packet.road().is_some_and(|road| self.update_route(road));
        let has_gone_back = self.go_back(packet);
        let KnownState { replica, memory, drag, mind, party, scorecard, lights, journal, story, .. } = &mut self.state;
        let before = replica.me.at;
        replica.receive(packet, self.you, &self.scenario.tuning, |event, replica| {
            memory.record_event(event, replica);
            journal.record_event(event, replica, story.question.as_ref());
        });
        memory.forget(&packet.events);
        if let Some(SyncEvent::Scored(card)) = packet.events.iter().find(|it| matches!(it, SyncEvent::Scored(_))) {
            scorecard.clone_from(card);
        }
        drag.receive(packet);
        lights.receive(packet);
        mind.receive(packet);
        self.friend_steps = party.strides(packet);
        party.receive(packet, self.you, replica.me.at);
        self.last_step = before.distance(replica.me.at);
        self.state.threads.receive(packet, &self.state.replica);
        self.state.tokens.receive(packet);
        if !self.scenario.rivals.is_empty() && packet.events.iter().any(|it| matches!(it, SyncEvent::Rested { .. })) {
            self.state.last_fire = Some(self.view().fire_visit(self.state.last_fire.as_ref()));
        }
        self.state.story.receive(packet, &self.scenario);
        if has_gone_back {
            self.last_step = Studs(0);
        }
        self.update_gates(packet, is_new_leg || has_gone_back);
        self.update_visibility(is_new_leg || has_gone_back);
        if let Some(&line) = self.view().shown_of_queue().first() {
            self.state.journal.read(line);
        }
    }

    /// True if the packet goes back to a checkpoint.
    fn go_back(&mut self, packet: &Packet) -> bool {
        let Some(SyncEvent::WentBack { kept, .. }) = packet.events.first() else { return false };
        self.state.go_back(kept);
        true
    }

    fn update_gates(&mut self, packet: &Packet, is_all_new: bool) {
        if is_all_new {
            self.map = Arc::clone(&self.scenario.current_leg(&self.state.road).map);
            return self.show_gates(self.map.terrain.bounds());
        }
        for event in &packet.events {
            if let SyncEvent::PropSeen { prop, .. } = *event
                && let Some(prop) = self.scenario.current_leg(&self.state.road).props.get(prop)
                && prop.closed_ground().is_some()
            {
                self.show_gates(prop.bounds);
            }
        }
    }

    /// Makes a region of the map show its gates as they were last seen.
    fn show_gates(&mut self, region: Rect) {
        let leg_info = self.scenario.current_leg(&self.state.road);
        if leg_info.props.iter().any(|prop| prop.closed_ground().is_some()) {
            self.state.story.paint_gates(&mut Arc::make_mut(&mut self.map).terrain, leg_info, region);
            self.refuges = HidingPathCache::default();
            self.refuge = None;
        }
    }

    /// True if the player has reached a new leg, in which case all knowledge of the old map is dropped.
    fn update_route(&mut self, road: &LegProgress) -> bool {
        if std::mem::replace(&mut self.state.road, road.clone()).leg() == road.leg() {
            return false;
        }
        let leg_info = self.scenario.current_leg(road);
        let KnownState { replica, memory, party, locale, .. } = &mut self.state;
        replica.me.at = leg_info.start;
        replica.items = GroundItems::default();
        *locale = (0, road.since);
        replica.items.set_initial(&leg_info.items);
        *memory = Memory { met: std::mem::take(&mut memory.met), ..Memory::default() };
        party.friends.iter_mut().for_each(|friend| friend.at = leg_info.start);
        party.markers.clear();
        self.map = Arc::clone(&leg_info.map);
        self.explored = BitGrid::new(leg_info.map.terrain.bounds());
        self.state.tokens.spent.clear();
        self.state.tokens.throw = None;
        self.state.story.props.clear();
        self.state.story.sounds.clear();
        self.lantern = Lantern::default();
        self.friend_lanterns.clear();
        self.lamps.clear();
        self.refuges = HidingPathCache::default();
        true
    }

    fn update_current_chunk(&mut self) {
        let KnownState { replica, road, locale, .. } = &mut self.state;
        let tile = self.lantern.tile();
        if !self.scenario.current_leg(road).locales.is_empty()
            && let Some(chunk) = self.map.chunk_at(tile, locale.0.min(self.map.regions.len()))
            && chunk != locale.0
        {
            *locale = (chunk, replica.tick);
        }
    }

    /// An older session stores only some stats. The others follow from what the player carries.
    fn complete_stats(&mut self) {
        let view = self.view();
        if view.stats().is_partial {
            self.state.replica.me.stats = view.stats().completed_from(&view.stats_without_rules());
        }
    }

    fn update_visibility(&mut self, is_new: bool) {
        self.complete_stats();
        let before = self.lantern.tile();
        let has_friend_light = self.cast_friend_lights();
        self.cast_own_light();
        self.cast_lamp_lights();
        self.update_dark_glow();
        let map = &self.map;
        let tile = self.lantern.tile();
        let has_moved = is_new || tile != before;
        if has_moved {
            self.nearest_node = map.trail.nearest(tile);
            for fire in map.terrain.campfires_near(tile.centre(), Self::FIRE_SEEN_FROM) {
                self.explored.insert_patch(fire, &Patch::within(self.scenario.tuning.campfire.radius));
            }
            self.update_current_chunk();
        }
        if !self.state.replica.is_howl() {
            self.refuge = None;
        } else if has_moved || has_friend_light || self.refuge.is_none() {
            self.refuge = Some(self.find_refuge().unwrap_or_default());
        }
        let mut memory = std::mem::take(&mut self.state.memory);
        memory.update_ghosts(&self.view());
        self.state.memory = memory;
    }

    fn cast_own_light(&mut self) {
        let KnownState { replica: Replica { me, .. }, drag, party, .. } = &self.state;
        let is_shining = !drag.active && (party.own.status.is_in_woods() || me.ending.is_some());
        let terrain = &self.map.terrain;
        let lens = self.state.lights.lens(&me.stats);
        let lantern = &mut self.lantern;
        let is_shut = self.state.lights.flame.shutter.is_shut(self.state.replica.tick);
        let has_changed = match party.watched() {
            Some(it) => lantern.cast(it.lens.unwrap_or_default(), terrain, it.at, it.lens.map(|_| it.gaze)),
            None if is_shining => lantern.update(lens, terrain, me.at, me.gaze, is_shut),
            None => lantern.cast(lens, terrain, me.at, None),
        };
        if has_changed {
            self.explored.insert_patch(lantern.tile(), &(*lantern.lit() | self.glow));
        }
    }

    fn cast_lamp_lights(&mut self) {
        let lamps = &self.state.lights.lamps;
        self.lamps.resize_with(lamps.len(), Lantern::default);
        for (lamp, lantern) in lamps.iter().zip(&mut self.lamps) {
            if lantern.cast(lamp.lens, &self.map.terrain, lamp.at, Some(lamp.gaze)) {
                self.explored.insert_patch(lamp.at.tile(), lantern.lit());
            }
        }
    }

    fn update_dark_glow(&mut self) {
        self.dark_glow = Patch::default();
        if self.view().eyes_adjusted() {
            self.dark_glow = Patch::within(self.view().dark_glow());
            self.explored.insert_patch(self.lantern.tile(), &self.dark_glow);
        }
    }

    /// Every light that the player sees by, except their own.
    pub(super) fn other_lights(&self) -> impl Iterator<Item = &Lantern> {
        self.friend_lanterns.iter().chain(&self.lamps)
    }

    /// True if any friend is near, and so may take a place in a log.
    fn cast_friend_lights(&mut self) -> bool {
        let friends = &self.state.party.friends;
        let was_any_lit = self.friend_lanterns.iter().any(|lantern| lantern.gaze().is_some());
        self.friend_lanterns.resize_with(friends.len(), Lantern::default);
        for (friend, lantern) in friends.iter().zip(&mut self.friend_lanterns) {
            let Some(lens) = friend.lens.filter(|_| friend.is_near()) else {
                *lantern = Lantern::default();
                continue;
            };
            if lantern.cast(lens, &self.map.terrain, friend.at, Some(friend.gaze)) {
                self.explored.insert_patch(friend.at.tile(), lantern.lit());
            }
        }
        was_any_lit || friends.iter().any(Friend::is_near)
    }

    /// The path to this player's hiding place. Every client in a party computes the same assignment.
    fn find_refuge(&mut self) -> Option<Vec<Tile>> {
        let view = self.view();
        let terrain = &self.map.terrain;
        let tuning = &self.scenario.tuning;
        let is_safe = |at| terrain.campfires_near(at, tuning.campfire.radius).next().is_some();
        let eye = view.party().spectated_player().unwrap_or(self.you);
        let rivals =
            view.party().friends().filter(|it| it.is_near() && it.status == Status::Standing && !is_safe(it.at));
        let rivals = rivals.filter(|it| it.id != eye).take(Self::MAX_REFUGE_RIVALS);
        let mut party: Vec<_> = rivals.map(|it| (!it.is_hiding, it.id, it.at.tile())).collect();
        party.push((!view.is_hiding(), eye, self.lantern.tile()));
        party.sort_unstable();
        let tiles: Vec<_> = party.iter().map(|&(.., tile)| tile).collect();
        let own = party.iter().position(|&(_, id, _)| id == eye)?;
        self.refuges.assign(terrain, &tiles, tuning.together.log_holds).swap_remove(own)
    }
}

fn index_props(scenario: &Scenario) -> RectIndex {
    let mut places = RectIndex::default();
    for (leg, leg_info) in scenario.legs.iter().enumerate() {
        leg_info.props.iter().enumerate().for_each(|(id, prop)| places.insert(leg, prop.bounds, id));
    }
    places
}
