//! Lights that no player holds. They freeze flowers like a lantern, and every nearby player sees by them.

use serde::{Deserialize, Serialize};

use crate::common::{Lantern, Lens, Terrain};
use crate::grid::{Heading, Point, Ticks};
use crate::protocol::{LampState, NetworkId, PlayerId};

/// The owner of a lamp. A player may have several, each with its own number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum LampId {
    Player(PlayerId, u32),
    Creature(NetworkId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lamp {
    pub at: Point,
    pub gaze: Heading,
    pub lens: Lens,
    /// The first tick in which it is out.
    pub until: Ticks,
}

/// A change applies when light is next cast, so whatever a client sees lit also counted as observed in that tick.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Lamps {
    lamps: Vec<(LampId, Lamp)>,
    /// As they were cast in this tick.
    #[serde(skip)]
    cast: Vec<(LampState, Lantern)>,
}

impl Lamps {
    /// Lights a lamp, or changes the one that has this id.
    pub fn set(&mut self, id: LampId, lamp: Lamp) {
        match self.lamps.iter_mut().find(|(other, _)| *other == id) {
            Some((_, old)) => *old = lamp,
            None => self.lamps.push((id, lamp)),
        }
    }

    pub fn remove(&mut self, id: LampId) {
        self.lamps.retain(|&(other, _)| other != id);
    }

    pub fn all(&self) -> impl Iterator<Item = (LampId, Lamp)> {
        self.lamps.iter().copied()
    }

    pub fn is_empty(&self) -> bool {
        self.lamps.is_empty() && self.cast.is_empty()
    }

    pub fn cast(&mut self, terrain: &Terrain, now: Ticks) {
        self.lamps.retain(|(_, lamp)| now < lamp.until);
        let mut lanterns = std::mem::take(&mut self.cast).into_iter().map(|(_, lantern)| lantern);
        for &(id, Lamp { at, gaze, lens, .. }) in &self.lamps {
            let mut lantern = lanterns.next().unwrap_or_default();
            let lens = lens.clamped();
            lantern.cast(lens, terrain, at, Some(gaze));
            self.cast.push((LampState { at, gaze, lens, is_eerie: matches!(id, LampId::Creature(_)) }, lantern));
        }
    }

    /// Whether any lamp lights a creature at this point.
    pub fn show(&self, creature: Point) -> bool {
        self.cast.iter().any(|(_, lantern)| lantern.shows(creature))
    }

    pub fn lanterns(&self) -> impl Iterator<Item = &Lantern> {
        self.cast.iter().map(|(_, lantern)| lantern)
    }

    pub fn news(&self) -> impl Iterator<Item = LampState> {
        self.cast.iter().map(|&(news, _)| news)
    }
}
