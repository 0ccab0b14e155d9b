//! Lights that no player holds. They freeze flowers like a lantern, and every nearby player sees by them.

use std::collections::{BTreeMap, BTreeSet};

use woodlands_core::common::{Lantern, Lens, Terrain};
use woodlands_core::grid::{Heading, Point, PointIndex, Studs, Ticks};

use crate::protocol::{LampState, MAX_LAMPS, NetworkId, PlayerId};

/// The owner of a lamp. A player may have several, each with its own number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LampId {
    Player(PlayerId, u32),
    Creature(NetworkId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lamp {
    pub at: Point,
    pub gaze: Heading,
    pub lens: Lens,
    /// The first tick in which it is out.
    pub until: Ticks,
}

/// A change applies when light is next cast, so whatever a client sees lit also counted as observed in that tick.
#[derive(Default)]
pub struct Lamps {
    entries: Vec<(LampId, Lamp)>,
    /// The lit braziers near the players. They follow from the switches, and are not saved.
    braziers: Vec<Lamp>,
    /// The version of the terrain on which the lamps were cast, unless one has changed since.
    cast_on: Option<u32>,
    /// As they were cast in this tick.
    cast: Vec<LampState>,
    /// Their light. Lamps that are exactly alike share one.
    lanterns: Vec<Lantern>,
    lanterns_by_place: PointIndex<usize>,
    /// Each id's index in `entries`. It is out of date when its length differs, after a lamp is removed or loaded.
    indices: BTreeMap<LampId, usize>,
}

impl Lamps {
    pub fn new(lamps: Vec<(LampId, Lamp)>) -> Self {
        Self { entries: lamps, ..Self::default() }
    }

    /// Lights a lamp, or changes the one that has this id.
    pub fn set(&mut self, id: LampId, lamp: Lamp) {
        self.cast_on = None;
        if self.indices.len() != self.entries.len() {
            self.indices = self.entries.iter().enumerate().map(|(index, &(id, _))| (id, index)).collect();
        }
        let index = *self.indices.entry(id).or_insert(self.entries.len());
        match self.entries.get_mut(index) {
            Some((_, old)) => *old = lamp,
            None => self.entries.push((id, lamp)),
        }
    }

    pub fn remove(&mut self, id: LampId) {
        self.cast_on = None;
        self.entries.retain(|&(other, _)| other != id);
    }

    /// Returns true if they differ from those before.
    pub fn set_braziers(&mut self, braziers: Vec<Lamp>) -> bool {
        let is_change = braziers != self.braziers;
        self.cast_on.take_if(|_| is_change);
        self.braziers = braziers;
        is_change
    }

    pub fn lanterns(&self) -> impl Iterator<Item = &Lantern> {
        self.lanterns.iter()
    }

    pub fn all(&self) -> impl Iterator<Item = (LampId, Lamp)> {
        self.entries.iter().copied()
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty() && self.cast.is_empty()
    }

    pub fn cast(&mut self, terrain: &Terrain, now: Ticks) {
        let count = self.entries.len();
        self.entries.retain(|(_, lamp)| now < lamp.until);
        if self.cast_on.replace(terrain.version()) == Some(terrain.version()) && self.entries.len() == count {
            return;
        }
        self.cast.clear();
        let mut spare = std::mem::take(&mut self.lanterns).into_iter();
        let mut distinct = BTreeSet::new();
        let own = self.entries.iter().map(|&(id, lamp)| (lamp, matches!(id, LampId::Creature(_))));
        for (Lamp { at, gaze, lens, .. }, is_eerie) in own.chain(self.braziers.iter().map(|&lamp| (lamp, false))) {
            let lens = lens.clamped();
            self.cast.push(LampState { at, gaze, lens, is_eerie });
            let Lens { cone, reach, halo, mirror } = lens;
            if distinct.insert((at, gaze.vector(), cone, reach, halo, mirror)) {
                let mut lantern = spare.next().unwrap_or_default();
                lantern.cast(lens, terrain, at, Some(gaze));
                self.lanterns.push(lantern);
            }
        }
        self.lanterns_by_place = self.lanterns.iter().map(Lantern::at).zip(0..).collect();
    }

    /// Whether any lamp lights a creature at this point.
    pub fn show(&self, creature: Point) -> bool {
        self.lanterns.iter().any(|lantern| lantern.shows(creature))
    }

    /// The same, of the lamps within `range` of it.
    pub fn show_within(&self, range: Studs, creature: Point) -> bool {
        self.lanterns_by_place.any_within(range, creature, |&index| self.lanterns[index].shows(creature))
    }

    /// What a client is told: the lamps in hearing. Of too many braziers, it gets the nearest.
    pub fn news(&self, eye: Point, hearing: Studs) -> Vec<LampState> {
        let mut near: Vec<_> = self.cast.iter().copied().filter(|it| it.at.is_within(hearing, eye)).collect();
        if near.len() > MAX_LAMPS && !self.braziers.is_empty() {
            let mut distances: Vec<_> = near.iter().map(|it| it.at.distance_squared(eye.tile().centre())).collect();
            let furthest = *distances.select_nth_unstable(MAX_LAMPS).1;
            near.retain(|it| it.at.distance_squared(eye.tile().centre()) < furthest);
        }
        near.truncate(MAX_LAMPS);
        near
    }
}
