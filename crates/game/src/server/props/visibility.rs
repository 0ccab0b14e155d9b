//! Decides whether a place is in any light or glow, and whether one player can see it.

use woodlands_core::common::Lantern;
use woodlands_core::grid::{Patch, Rect};

use crate::server::prelude::*;

/// The lights and glows as they were cast in this tick.
#[derive(SystemData)]
pub struct Sight<'a> {
    game: ReadExpect<'a, GameContext>,
    party: Read<'a, Party>,
    lamps: Read<'a, Lamps>,
    lanterns: ReadStorage<'a, Lantern>,
    positions: ReadStorage<'a, Position>,
    held: ReadStorage<'a, Held>,
    flames: ReadStorage<'a, Flame>,
    stats: LazyRead<'a, Stats>,
}

/// All that sight depends on. While it stays the same, so does every answer.
#[derive(Default, PartialEq)]
pub struct SightKey {
    lights: Vec<(Tile, Patch)>,
    glows: Vec<(Tile, Studs)>,
}

impl Sight<'_> {
    /// Every light that shines, with the player who holds it.
    pub fn lights(&self) -> impl Iterator<Item = (Option<Player>, &Lantern)> {
        let shining = self.party.in_woods().filter(|&player| !self.held[player].has(HeldBy::Drag));
        let held = shining.map(|player| (Some(player), &self.lanterns[player]));
        held.chain(self.lamps.lanterns().map(|lamp| (None, lamp)))
    }

    /// Brings a key up to date, and returns true if it was not.
    pub fn update(&self, key: &mut SightKey) -> bool {
        let lights = || self.lights().map(|(_, light)| (light.tile(), *light.lit()));
        let glows = || self.party.all().map(|player| self.glow(player));
        let has_changed = !lights().eq(key.lights.iter().copied()) || !glows().eq(key.glows.iter().copied());
        if has_changed {
            *key = SightKey { lights: lights().collect(), glows: glows().collect() };
        }
        has_changed
    }

    pub fn is_lit(&self, place: Rect) -> bool {
        self.lights().any(|(_, light)| lights(light, place))
    }

    /// Whether anyone can see any of it, by light or by glow. The terrain may have changed since the light was cast.
    pub fn would_show(&self, place: Rect) -> bool {
        let mut near = self.lights().filter(|(_, light)| place.overlaps(Rect::around(light.tile(), Patch::RADIUS)));
        near.any(|(_, light)| {
            let mut afresh = light.clone();
            afresh.cast(light.lens(), self.game.terrain(), light.at(), light.gaze());
            lights(&afresh, place)
        }) || self.party.in_woods().any(|player| self.glows_on(player, place))
    }

    /// Whether a player's screen shows any of it: by their glow, their light, a near friend's light or a lamp.
    pub fn shows_to(&self, player: Player, place: Rect) -> bool {
        let eye = self.party.viewpoint(player);
        let here = self.tile(eye).centre();
        let tuning = &self.game.tuning;
        let is_shared = |holder: Option<Player>, light: &Lantern| match holder {
            Some(holder) if holder.id == eye.id => true,
            Some(_) => self.game.options.is_party && light.tile().centre().is_within(tuning.together.share, here),
            None => light.tile().centre().is_within(tuning.sight.hearing, here),
        };
        self.glows_on(player, place)
            || self.lights().any(|(holder, light)| is_shared(holder, light) && lights(light, place))
    }

    /// The point of a place that is nearest to a player, if it is within their hearing.
    pub fn heard_at(&self, player: Player, place: Rect) -> Option<Point> {
        let ear = self.tile(self.party.viewpoint(player));
        Some(place.nearest_to(ear).centre()).filter(|at| at.is_within(self.game.tuning.sight.hearing, ear.centre()))
    }

    fn tile(&self, player: Player) -> Tile {
        self.positions[player].0.tile()
    }

    fn glows_on(&self, player: Player, place: Rect) -> bool {
        let (centre, radius) = self.glow(player);
        place.nearest_to(centre).centre().is_within(radius, centre.centre())
    }

    fn glow(&self, player: Player) -> (Tile, Studs) {
        let tuning = &self.game.tuning;
        let dark_for = self.flames[player].shutter.dark_for(self.game.now);
        let is_adjusted = dark_for > Ticks(0) && dark_for > self.stats[player].adjusts_after(tuning);
        let in_the_dark = if is_adjusted { self.stats[player].dark_glow(tuning) } else { Studs(0) };
        (self.tile(self.party.viewpoint(player)), tuning.sight.glow.max(in_the_dark))
    }
}

fn lights(light: &Lantern, place: Rect) -> bool {
    place.intersection(Rect::around(light.tile(), Patch::RADIUS)).tiles().any(|tile| light.lights(tile))
}
