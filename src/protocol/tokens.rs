//! What a player is told of their charms at work, and of shrines.

use serde::{Deserialize, Serialize};

use crate::grid::{Point, Ticks, Tile};
use crate::rules::CharmId;

/// It stays empty in a game that has none of the night's charms.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tokens {
    /// Each charm that has given a sign, and when it last did. The latest comes last.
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
