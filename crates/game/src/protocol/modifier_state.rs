//! What a player is told about modifiers that have fired, shrines they have used, and thrown items.

use serde::{Deserialize, Serialize};
use woodlands_core::common::ModifierId;
use woodlands_core::grid::{Point, Ticks, Tile};

/// Stays empty in a game without the night's modifiers.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ModifierState {
    /// Each modifier that has shown its sign, and when it last did. The latest is last.
    pub signs: Vec<(ModifierId, Ticks)>,
    /// The shrines of this leg at which the player has struck a bargain.
    pub spent: Vec<Tile>,
    pub throw: Option<Throw>,
}

/// The last thing that anyone threw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Throw {
    pub from: Point,
    pub to: Point,
    pub when: Ticks,
}
