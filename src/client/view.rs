//! The replica, filtered to what the player may know.

mod detection;
pub(super) mod ground;
mod hearing;
mod lantern;
mod legs;
pub(super) mod modifiers;
mod party;
pub(super) mod prompts;
mod threads;
mod trail;
mod weather;

use super::{Client, Cue, CueSource, Sighting, Sound};
use crate::common::{EnemyKind, Ground, Lantern, Property, ShowWhen, Tuning};
use crate::grid::{Heading, Point, Ratio, Ticks, Tile};
use crate::protocol::{Creature, FlowerDrag, Me, NetworkId, Notice, Replica};

/// What one player knows: lit tiles, remembered ground, seen creatures, ghosts and sounds.
/// The screen is drawn from this, so a bot that reads it has what a person has.
#[derive(Clone, Copy, Debug)]
pub struct View<'a> {
    client: &'a Client,
    lantern: &'a Lantern,
    me: &'a Me,
    /// Creatures that are in the light but must not be shown yet.
    unconfirmed: &'a [NetworkId],
    reveal: bool,
}

impl Client {
    /// What the player may know.
    pub fn view(&self) -> View<'_> {
        View::new(self, &self.lantern, false)
    }
}

impl<'a> View<'a> {
    /// The last tick that has run, counted from 0.
    #[must_use]
    pub fn tick(&self) -> u32 {
        self.now().0
    }

    /// Where the player is, in studs. Tile (col, row) has its centre at (2·col + 1, 2·row + 1).
    #[must_use]
    pub fn position(&self) -> (f64, f64) {
        self.at().to_studs()
    }

    /// The player's health.
    #[must_use]
    pub fn health(&self) -> u32 {
        self.me().vitals.health.into()
    }

    /// How full the player's dread is, from 0 to 1.
    #[must_use]
    pub fn dread(&self) -> f64 {
        f64::from(self.me().vitals.dread) / 100.0
    }

    /// How far a Stalker has come into the player's mind, from 0 to 1. Control holds from 110/135.
    #[must_use]
    pub fn mind(&self) -> f64 {
        self.mind_level().to_f64()
    }

    /// Whether the player is hidden.
    #[must_use]
    pub fn is_hiding(&self) -> bool {
        self.me().stance.hiding
    }

    /// Whether a flower has the player, who should struggle.
    #[must_use]
    pub fn is_dragged(&self) -> bool {
        self.drag().active
    }

    /// Whether the player is snared, dragged or controlled.
    #[must_use]
    pub fn is_held(&self) -> bool {
        self.is_dragged() || self.is_controlled() || self.me().snare.is_some()
    }

    /// The ground of a tile, if the player has seen it.
    #[must_use]
    pub fn ground(&self, col: i32, row: i32) -> Option<Ground> {
        self.ground_at(Tile::new(col, row))
    }

    /// The creatures in sight, and the ghosts of those that were.
    pub fn creatures(&self) -> impl Iterator<Item = Sighting> + use<'a> {
        let view = *self;
        let ghosts = &self.client.state.memory.ghosts;
        self.replica().creatures.iter().filter_map(move |creature| {
            if view.shows(creature) {
                return Some(Sighting { creature: *creature, is_seen: true });
            }
            let ghost = ghosts[ghosts.binary_search_by_key(&creature.id, |ghost| ghost.id).ok()?];
            let is_drawn = !ghost.kind.has(Property::LeavesNoGhost) && !view.unconfirmed.contains(&ghost.id);
            is_drawn.then_some(Sighting { creature: ghost, is_seen: false })
        })
    }

    /// What can be heard of the creatures out of sight.
    pub fn sounds(&self) -> impl Iterator<Item = Sound> + use<'a> {
        let view = *self;
        let voiced = self.replica().creatures.iter().filter(|it| it.model.state_info(it.state).voice.is_some());
        voiced.filter_map(move |creature| view.cue_of(creature)).chain(self.squeak_cue()).filter_map(Cue::map_marker)
    }

    /// A point a few steps on along the trail, in studs: the screen's arrow points to it.
    #[must_use]
    pub fn way_on(&self) -> (f64, f64) {
        self.next_waypoint().to_studs()
    }

    /// The nearest hiding place, in studs, while a path monster is on its way.
    #[must_use]
    pub fn refuge(&self) -> Option<(f64, f64)> {
        self.howl().and(self.way_to_refuge().last()).map(|tile| tile.centre().to_studs())
    }
}

/// What the game's own screens and bots read besides.
impl<'a> View<'a> {
    pub(super) fn new(client: &'a Client, lantern: &'a Lantern, reveal: bool) -> Self {
        Self { client, lantern, me: &client.state.replica.me, unconfirmed: &[], reveal }
    }

    /// Replaces the player's confirmed state with a predicted one.
    pub(super) fn with_player(self, me: &'a Me) -> Self {
        Self { me, ..self }
    }

    pub(super) fn hiding(self, unsettled: &'a [NetworkId]) -> Self {
        Self { unconfirmed: unsettled, ..self }
    }

    pub(super) fn replica(&self) -> &'a Replica {
        &self.client.state.replica
    }

    /// Whether a creature is drawn as itself.
    pub(super) fn shows(&self, creature: &Creature) -> bool {
        let state = &self.client.state;
        let at = creature.at;
        match creature.model.state_info(creature.state).shows {
            ShowWhen::Never => false,
            _ if self.reveal => true,
            _ if self.unconfirmed.contains(&creature.id) => false,
            _ if self.is_afterimage(creature) => true,
            _ if at.is_within(self.stats().insight, self.at()) && self.stats().insight.0 > 0 => true,
            ShowWhen::Always => true,
            _ if self.is_close_enough_to_show(creature) => true,
            ShowWhen::WithThread => self.sees(at) || self.shows_thread_of(creature),
            ShowWhen::BesideLight => at.tile().block().any(|tile| self.can_make_out(tile)),
            ShowWhen::Dragging => self.sees(at) || state.drag.active && state.drag.flower == creature.id,
            ShowWhen::InOutline if self.is_shuttered() && self.can_make_out(at.tile()) => true,
            ShowWhen::Lit | ShowWhen::InOutline => self.sees(at) || state.mind.controller() == Some(creature.id),
            ShowWhen::Close => {
                let is_made_out = self.is_in_light(at) || self.is_shuttered() && self.can_make_out(at.tile());
                at.is_within(self.me().stats.snare_tell, self.at()) && is_made_out
            }
        }
    }

    pub(crate) fn is_revealed(&self) -> bool {
        self.reveal
    }

    pub(crate) fn now(&self) -> Ticks {
        self.replica().tick
    }

    pub(crate) fn me(&self) -> &'a Me {
        self.me
    }

    pub(crate) fn at(&self) -> Point {
        self.lantern.at()
    }

    /// The player's, or that of the friend whom they watch.
    pub(crate) fn lantern(&self) -> &'a Lantern {
        self.lantern
    }

    pub(crate) fn gaze(&self) -> Heading {
        self.lantern.heading().unwrap_or(self.me().gaze)
    }

    pub(crate) fn tuning(&self) -> &'a Tuning {
        &self.client.scenario.tuning
    }

    /// Whether leaving the path can bring anything. If not, the screen shows no dread.
    pub(crate) fn has_watcher(&self) -> bool {
        self.client.scenario.has_watcher
    }

    pub(crate) fn palette(&self) -> &'a [u16] {
        &self.client.scenario.palette
    }

    pub(crate) fn level_name(&self) -> &'a str {
        &self.client.map.name
    }

    /// The other players.
    pub(crate) fn other_players(&self) -> impl Iterator<Item = Point> + use<'a> {
        self.replica().others.iter().map(|&(_, at)| at)
    }

    pub(crate) fn drag(&self) -> &'a FlowerDrag {
        &self.client.state.drag
    }

    pub(crate) fn mind_level(&self) -> Ratio {
        self.client.state.mind.level
    }

    pub(crate) fn is_controlled(&self) -> bool {
        self.client.state.mind.is_controlled
    }

    pub(crate) fn notice(&self) -> Option<Notice> {
        if let CueSource::Notice(notice) = self.notice_cue()?.source { Some(notice) } else { None }
    }

    /// The last sign read, for as long as a slow reader needs.
    pub(crate) fn sign(&self) -> Option<&'a str> {
        self.recent(self.client.state.memory.sign.as_ref(), Ticks::seconds(15)).map(String::as_str)
    }

    /// The size of a wound taken within the last `time`.
    pub(crate) fn hurt_within(&self, time: Ticks) -> Option<u16> {
        self.recent(self.client.state.memory.hurt.as_ref(), time).copied()
    }

    pub(crate) fn kinds_met(&self) -> &'a [EnemyKind] {
        &self.client.state.memory.met
    }

    /// Where the saved Quirkymals now rest.
    pub(crate) fn saved_positions(&self) -> &'a [Point] {
        &self.client.state.memory.resting
    }

    fn recent<T>(&self, noted: Option<&'a (T, Ticks)>, time: Ticks) -> Option<&'a T> {
        noted.filter(|(_, when)| self.now() < *when + time).map(|(what, _)| what)
    }
}

/// Two views are equal when the player knows the same in both.
impl PartialEq for View<'_> {
    fn eq(&self, other: &Self) -> bool {
        let knowledge = |view: &Self| {
            let client = view.client;
            let state = &view.client.state;
            let drag = (state.drag.active, state.drag.progress, state.drag.flower);
            (
                &state.replica,
                &state.memory,
                (&state.company, &state.road, &state.tokens, &state.lights),
                (state.mind, &state.threads),
                drag,
                &client.explored,
                view.lantern.lit(),
                client.nearest_node,
                &client.refuge,
                view.reveal,
            )
        };
        knowledge(self) == knowledge(other)
    }
}
