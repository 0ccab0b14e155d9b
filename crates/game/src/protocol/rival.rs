//! A rival in a race: where the player of an earlier game walked. Players know it as a ghost.

use serde::{Deserialize, Serialize};
use woodlands_core::grid::{Point, Studs, Ticks};

use super::event::Outcome;

/// The most rivals in one race.
pub const MAX_RIVALS: usize = 4;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rival {
    pub name: String,
    /// The tick of the track's first entry. It is 0 unless they joined late.
    pub since: Ticks,
    /// Their leg and position every [`Self::STEP`], and last of all where they stopped.
    pub track: Vec<(usize, Point)>,
    pub fires: Vec<FireVisit>,
    /// When their game ended, or when they left it unfinished.
    pub until: Ticks,
    pub outcome: Option<Outcome>,
}

/// A player's first arrival at a campfire.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct FireVisit {
    pub tick: Ticks,
    pub leg: usize,
    /// How many legs came before this one, and how many fires on this leg.
    pub order: (usize, usize),
    /// Where they entered its safe zone.
    pub at: Point,
}

impl FireVisit {
    /// The visit after `last`, on the leg that follows `legs_before` others.
    pub fn after(last: Option<&Self>, tick: Ticks, (legs_before, leg): (usize, usize), at: Point) -> Self {
        let on_this_leg = last.filter(|last| last.order.0 == legs_before);
        let fires_before = on_this_leg.map_or(0, |last| last.order.1.saturating_add(1));
        Self { tick, leg, order: (legs_before, fires_before), at }
    }
}

impl Rival {
    /// The time between two entries of a track.
    pub const STEP: Ticks = Ticks(6);
    /// Nobody walks this far in one step, so a longer one was a jump to another place.
    const LONGEST_STEP: Studs = Studs::whole(12);

    /// Their leg and position at a tick. `None` before they joined, and after they left.
    pub fn place_at(&self, now: Ticks) -> Option<(usize, Point)> {
        let elapsed = now.0.checked_sub(self.since.0).filter(|_| now <= self.until)?;
        let index = (elapsed / Self::STEP.0) as usize;
        let &(leg, from) = self.track.get(index)?;
        let walks_on = |&&(next_leg, to): &&(usize, Point)| next_leg == leg && from.is_within(Self::LONGEST_STEP, to);
        let to = self.track.get(index + 1).filter(walks_on).map_or(from, |&(_, to)| to);
        let part = i64::from(elapsed % Self::STEP.0);
        let between = |from: i64, to: i64| from + (to - from) * part / i64::from(Self::STEP.0);
        Some((leg, Point { x: between(from.x, to.x), y: between(from.y, to.y) }))
    }

    /// The leg and position at which they fell, once they have.
    pub fn grave_at(&self, now: Ticks) -> Option<(usize, Point)> {
        self.track.last().copied().filter(|_| now > self.until && self.outcome == Some(Outcome::Died))
    }

    /// When they reached the fire of a player's visit. If they took another leg, it is that leg's matching fire.
    pub fn arrival_at(&self, visit: &FireVisit, safe_radius: Studs) -> Option<Ticks> {
        let across = safe_radius + safe_radius + Studs::TILE;
        let is_same = |own: &&FireVisit| {
            if own.leg == visit.leg { own.at.is_within(across, visit.at) } else { own.order == visit.order }
        };
        // Two fires may be near each other, and then the order in which they were reached decides.
        self.fires.iter().filter(is_same).min_by_key(|own| own.order != visit.order).map(|own| own.tick)
    }
}
