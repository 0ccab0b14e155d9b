//! Noises made by items and effects, not by players or creatures.

use woodlands_core::grid::{Point, Studs, Ticks};

/// The noises of one tick. They are made before the enemies' turns and heard during them, so they are not saved.
#[derive(Default)]
pub struct ItemNoises {
    tick: Ticks,
    made: Vec<(Point, Studs)>,
}

impl ItemNoises {
    pub fn make(&mut self, now: Ticks, at: Point, carries: Studs) {
        if std::mem::replace(&mut self.tick, now) != now {
            self.made.clear();
        }
        self.made.push((at, carries));
    }

    pub fn of_tick(&self, now: Ticks) -> &[(Point, Studs)] {
        if self.tick == now { &self.made } else { &[] }
    }
}
