//! How and where a player's last night ended.

use serde::{Deserialize, Serialize};
use woodlands_core::common::EnemyKind;
use woodlands_game::protocol::{GameId, GameResult, Outcome, RoadPosition};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fate {
    Escaped,
    Killed(EnemyKind),
    RanDry,
    FellAtLastLamp,
    /// The party went on without them.
    LeftBehind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LastNight {
    pub game: GameId,
    pub fate: Fate,
    pub at: RoadPosition,
    pub saved: u32,
    /// Whether the night before it ended in the same way.
    pub is_repeat: bool,
}

impl Fate {
    pub fn of(result: &GameResult) -> Self {
        match result.ending.killer {
            _ if result.ending.outcome == Outcome::Escaped => Self::Escaped,
            _ if result.is_in_last_leg => Self::FellAtLastLamp,
            Some(killer) => Self::Killed(killer),
            None if result.oil == 0 => Self::RanDry,
            None => Self::LeftBehind,
        }
    }
}
