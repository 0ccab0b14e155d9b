//! The replica, filtered to what the player may know.

mod decision_queries;
pub(super) mod ground;
mod hearing;
mod hud;
mod journal_display;
mod lantern;
mod legs;
pub(super) mod modifiers;
mod music;
mod party;
mod peril;
pub(super) mod prompts;
mod prop_sounds;
pub(super) mod props;
pub(super) mod race;
mod render_queries;
mod trail;
mod visibility;
mod weather;

use woodlands_core::common::{GameOptions, Ground, Lantern, Property, Tint, Tuning, TuningKey, Unit};
use woodlands_core::grid::{Heading, Point, Ratio, Ticks, Tile};

use super::{Client, Cue, Sighting, Sound};
use crate::protocol::{Creature, FlowerDrag, Me, NetworkId, PlayerId, Replica, Status};

/// What one player knows: lit tiles, remembered ground, seen creatures, ghosts and sounds.
/// The screen is drawn from this, so a bot that reads it has what a person has.
#[derive(Clone, Copy, Debug)]
#[warn(missing_docs)]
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

#[warn(missing_docs, clippy::missing_errors_doc)]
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
            let is_drawn =
                !ghost.kind.has(Property::LeavesNoGhost) && view.unconfirmed.binary_search(&ghost.id).is_err();
            is_drawn.then_some(Sighting { creature: ghost, is_seen: false })
        })
    }

    /// What can be heard of the creatures out of sight.
    pub fn sounds(&self) -> impl Iterator<Item = Sound> + use<'a> {
        let view = *self;
        let voiced = self.replica().creatures.iter().filter(|it| it.model.state_info(it.state).voice.is_some());
        voiced
            .filter_map(move |creature| view.hearing().cue_of(creature))
            .chain(self.hearing().squeak_cue())
            .filter_map(Cue::map_marker)
    }

    /// A point a few steps on along the trail, or on the way round what blocks it, in studs. The screen's arrow points to it.
    #[must_use]
    pub fn way_on(&self) -> (f64, f64) {
        self.arrow_target().to_studs()
    }

    /// The nearest hiding place, in studs, while a path monster is on its way.
    #[must_use]
    pub fn refuge(&self) -> Option<(f64, f64)> {
        self.howl().and(self.way_to_refuge().last()).map(|tile| tile.centre().to_studs())
    }
}

/// What the game's own screens and bots read besides.
#[doc(hidden)]
impl<'a> View<'a> {
    pub(super) fn new(client: &'a Client, lantern: &'a Lantern, reveal: bool) -> Self {
        Self { client, lantern, me: &client.state.replica.me, unconfirmed: &[], reveal }
    }

    /// Replaces the player's confirmed state with a predicted one.
    pub(super) fn with_player(self, me: &'a Me) -> Self {
        Self { me, ..self }
    }

    pub(super) fn hiding(self, unconfirmed: &'a [NetworkId]) -> Self {
        Self { unconfirmed, ..self }
    }

    pub(super) fn replica(&self) -> &'a Replica {
        &self.client.state.replica
    }

    pub fn options(&self) -> GameOptions {
        self.client.scenario.options()
    }

    pub fn you(&self) -> PlayerId {
        self.client.you
    }

    pub fn status(&self) -> Status {
        self.client.state.party.own.status
    }

    /// Whether friends have taken all the room in a log.
    pub(crate) fn is_log_full(&self, tile: Tile) -> bool {
        let inside = self.party().friends().filter(|it| it.is_hiding && it.at.tile() == tile).count();
        inside >= self.tuning().together.log_holds.max(1).into() && self.map().terrain.ground(tile) == Ground::Log
    }

    pub fn now(&self) -> Ticks {
        self.replica().tick
    }

    pub fn me(&self) -> &'a Me {
        self.me
    }

    pub fn at(&self) -> Point {
        self.lantern.at()
    }

    /// The player's, or that of the friend whom they watch.
    pub fn lantern(&self) -> &'a Lantern {
        self.lantern
    }

    pub fn gaze(&self) -> Heading {
        self.lantern.heading().unwrap_or(self.me().gaze)
    }

    pub fn tuning(&self) -> &'a Tuning {
        &self.client.scenario.tuning
    }

    /// One of a creature's numbers, which its variant may have changed.
    pub fn number<T: Unit>(&self, creature: &Creature, key: &TuningKey<T>) -> T {
        self.client.scenario.number(creature, key)
    }

    pub fn tint(&self, creature: &Creature) -> Option<Tint> {
        self.client.scenario.tint(creature)
    }

    /// Whether leaving the path can bring anything. If not, the screen shows no dread.
    pub fn has_watcher(&self) -> bool {
        self.client.scenario.has_watcher && !self.stats().respite
    }

    pub fn drag(&self) -> &'a FlowerDrag {
        &self.client.state.drag
    }

    pub fn mind_level(&self) -> Ratio {
        self.client.state.mind.level
    }

    pub fn is_controlled(&self) -> bool {
        self.client.state.mind.is_controlled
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
                (&state.party, &state.road, &state.tokens, &state.lights),
                (&state.journal.queue, &state.journal.page),
                (&state.story, state.mind, &state.threads),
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
