//! Lights that no player holds. They freeze flowers like a lantern, and every nearby player sees by them.

use std::collections::{BTreeMap, BTreeSet};

use crate::common::{Lantern, Lens, Terrain};
use crate::grid::{Heading, Point, PointIndex, Studs, Ticks};
use crate::protocol::{LampState, NetworkId, PlayerId};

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
        self.entries.retain(|&(other, _)| other != id);
    }

    pub fn all(&self) -> impl Iterator<Item = (LampId, Lamp)> {
        self.entries.iter().copied()
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty() && self.cast.is_empty()
    }

    pub fn cast(&mut self, terrain: &Terrain, now: Ticks) {
        self.entries.retain(|(_, lamp)| now < lamp.until);
        self.cast.clear();
        let mut spare = std::mem::take(&mut self.lanterns).into_iter();
        let mut distinct = BTreeSet::new();
        for &(id, Lamp { at, gaze, lens, .. }) in &self.entries {
            let lens = lens.clamped();
            self.cast.push(LampState { at, gaze, lens, is_eerie: matches!(id, LampId::Creature(_)) });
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

    pub fn news(&self) -> impl Iterator<Item = LampState> {
        self.cast.iter().copied()
    }
}
