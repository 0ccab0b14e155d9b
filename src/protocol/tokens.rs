//! What a player is told about modifiers that have fired, shrines they have used, and thrown items.

use serde::{Deserialize, Serialize};

use crate::grid::{Point, Ticks, Tile};
use crate::rules::CharmId;

/// Stays empty in a game without the night's modifiers.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tokens {
    /// Each modifier that has shown its sign, and when it last did. The latest is last.
    pub signs: Vec<(CharmId, Ticks)>,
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
