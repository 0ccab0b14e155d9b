//! The creatures and thrown items that can set off a trap in this tick.

use specs::Entity;
use woodlands_core::grid::{Point, PointIndex, Studs};

use crate::protocol::NetworkId;

#[derive(Clone, Copy)]
pub struct Weight {
    pub at: Point,
    /// The creature that stands there, or `None` for a thrown item.
    pub of: Option<(NetworkId, Entity)>,
}

/// Rebuilt in each tick, so it is not saved.
#[derive(Default)]
pub struct Weights {
    /// Where thrown items landed. Systems that throw must run before `CollectWeights`.
    pub thrown: Vec<Point>,
    /// The creatures in id order, then the items.
    pub all: PointIndex<Weight>,
}

impl Weights {
    pub fn first_within(&self, radius: Studs, of: Point) -> Option<Weight> {
        self.all.first_within(radius, of, |_| true).copied()
    }
}
