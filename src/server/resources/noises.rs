//! The noises of things that are neither players nor creatures.

use crate::grid::{Point, Studs, Ticks};

/// Those of one tick. They are heard in the enemies' turns, so they are made before those, and need no saving.
#[derive(Default)]
pub struct Noises {
    tick: Ticks,
    made: Vec<(Point, Studs)>,
}

impl Noises {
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
