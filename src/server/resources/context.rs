//! The resource that every system reads: the time, the numbers and the level.

use std::sync::Arc;

use crate::grid::{Dice, Point, Ticks};
use crate::level::{Level, Trail};
use crate::rules::{ItemId, Terrain, Tuning};
use crate::server::components::HoldNumbers;

/// How many petal colours a session has.
pub const PETAL_HUES: usize = 5;

pub struct GameContext {
    /// The tick being run.
    pub now: Ticks,
    pub seed: u64,
    pub tuning: Arc<Tuning>,
    pub holds: HoldNumbers,
    pub level: Level,
}

impl GameContext {
    pub fn terrain(&self) -> &Terrain {
        &self.level.layout().map.terrain
    }

    pub fn trail(&self) -> &Trail {
        &self.level.layout().map.trail
    }

    pub fn is_safe(&self, at: Point) -> bool {
        self.terrain().campfires_near(at, self.tuning.campfire.radius).next().is_some()
    }

    pub fn dice(&self, purpose: &str, index: u64) -> Dice {
        Dice::new(self.seed, purpose, index)
    }

    /// An item chosen by the seed, unless the tuning has none.
    pub fn random_item(&self, purpose: &str, index: u64) -> Option<ItemId> {
        let count = self.tuning.items.len();
        (count > 0).then(|| ItemId(self.dice(purpose, index).below(count)))
    }
}
