//! The resource that every system reads: the time, the numbers and the level.

use std::sync::Arc;

use woodlands_core::common::{BoonId, EnemyKind, GameOptions, Ground, ItemId, Modifier, Terrain, Tuning};
use woodlands_core::grid::{Dice, Point, Studs, Ticks, Tile};
use woodlands_core::level::{Chunk, Layout, Level, Sweep, Trail};

use super::{LootTable, Variants};
use crate::protocol::{Ending, Outcome, PlayerId};
use crate::server::components::{HoldNumbers, Journey};

/// How many petal colours a session has.
pub const PETAL_HUES: usize = 5;

pub struct GameContext {
    /// The tick being run.
    pub now: Ticks,
    pub seed: u64,
    pub tuning: Arc<Tuning>,
    pub holds: HoldNumbers,
    pub variants: Variants,
    pub loot_table: LootTable,
    pub level: Level,
    pub options: GameOptions,
    /// The index of the current leg.
    pub leg: usize,
    pub distance_of_past_legs: Studs,
    /// The leg's terrain, once a gate has made it differ from the layout's.
    pub gated: Option<Terrain>,
    /// The players whom a rule lets escape in this tick.
    pub escaping: Vec<PlayerId>,
    /// Whether a game that ends in this tick has the night's other ending.
    pub is_ending_secret: bool,
}

impl GameContext {
    pub fn layout(&self) -> &Layout {
        &self.level.layouts()[self.leg]
    }

    /// The numbers of the grip of a creature that is this variant, or a plain one.
    pub fn holds_of(&self, variant: Option<usize>) -> &HoldNumbers {
        variant.map_or(&self.holds, |variant| &self.variants.holds[variant])
    }

    pub fn chunks(&self) -> &[Chunk] {
        self.level.plan().leg(self.leg).chunks
    }

    pub fn sweeps(&self) -> &[Sweep] {
        self.level.plan().leg(self.leg).sweeps
    }

    pub fn is_at_goal(&self, at: Point) -> bool {
        self.terrain().ground(at.tile()) == Ground::Goal
    }

    /// Whether a player is at the goal of a final leg, or a rule lets them go.
    pub fn escapes(&self, player: PlayerId, at: Point) -> bool {
        self.is_at_goal(at) && self.layout().ways.is_empty() || self.escaping.contains(&player)
    }

    pub fn terrain(&self) -> &Terrain {
        self.gated.as_ref().unwrap_or_else(|| &self.layout().map.terrain)
    }

    pub fn trail(&self) -> &Trail {
        &self.layout().map.trail
    }

    /// Whether a modifier has a rule to run. One that only announces a boon may have nothing to do.
    pub fn runs_rules_of(&self, modifier: &Modifier) -> bool {
        modifier.rules.iter().any(|rule| self.options.announces_boons || !rule.only_shows_sign())
    }

    /// The shrines of this leg, with their bargains.
    pub fn shrines(&self) -> &[(Tile, BoonId)] {
        &self.loot_table.shrines[self.leg]
    }

    pub fn is_safe(&self, at: Point) -> bool {
        self.campfire_at(at).is_some()
    }

    /// The campfire whose safe zone contains a point.
    pub fn campfire_at(&self, at: Point) -> Option<Tile> {
        self.terrain().campfires_near(at, self.tuning.campfire.radius).next()
    }

    /// Whether a tile is a log with no room left.
    pub fn is_full(&self, tile: Tile, inside: impl FnOnce() -> usize) -> bool {
        let holds = self.tuning.together.log_holds.max(1).into();
        self.options.logs_fill_up && self.terrain().ground(tile) == Ground::Log && inside() >= holds
    }

    pub fn ending(&self, journey: &Journey, health: u16, outcome: Outcome, killer: Option<EnemyKind>) -> Ending {
        let distance = self.distance_of_past_legs + self.trail().along(journey.furthest_node);
        let saved = journey.saved;
        let parts = self.tuning.score.parts(distance, saved, health, outcome == Outcome::Escaped);
        Ending { outcome, killer, distance, saved, score: parts.iter().sum(), is_secret: self.is_ending_secret }
    }

    /// Each leg has dice of its own.
    pub fn dice(&self, purpose: &str, index: u64) -> Dice {
        Dice::new(self.seed, purpose, index ^ (self.leg as u64) << 48)
    }

    /// An item chosen by the seed, unless the tuning has none.
    pub fn random_item(&self, purpose: &str, index: u64) -> Option<ItemId> {
        self.loot_table.draw_item(&self.tuning, self.leg, self.dice(purpose, index))
    }
}
