//! What presses on the ground in this tick, besides the players.

use specs::Entity;

use crate::grid::{Point, Studs};
use crate::protocol::NetworkId;

#[derive(Clone, Copy)]
pub struct Weight {
    pub at: Point,
    /// The creature that treads there, or `None` for a thing that was thrown.
    pub of: Option<(NetworkId, Entity)>,
}

/// It is made anew in each tick, and so needs no saving.
#[derive(Default)]
pub struct Weights {
    /// Where thrown things have landed. Whatever throws one runs before `Weigh`.
    pub thrown: Vec<Point>,
    /// The creatures in the order of their ids, and then the things.
    pub all: Vec<Weight>,
}

impl Weights {
    pub fn within(&self, radius: Studs, of: Point) -> impl Iterator<Item = Weight> {
        self.all.iter().copied().filter(move |weight| weight.at.is_within(radius, of))
    }
}
