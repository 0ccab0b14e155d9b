//! What the host says about a game for the players' profiles: which game it is, and how it ended.

use serde::{Deserialize, Serialize};
use woodlands_core::common::{Difficulty, Loadout};

use super::event::Ending;

/// Identifies a game. It stays the same when the game is resumed, even in a copy of its session.
/// The progress file stores these field names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameId {
    /// In seconds since 1970, UTC.
    pub started: i64,
    /// Tells apart games that started in the same second. It is 0 in sessions from releases before it was added.
    pub nonce: u32,
}

/// What a player is told when a game starts. It holds no secret.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameInfo {
    pub id: GameId,
    /// The date, as in 20261225, if the game has that day's daily seed.
    pub daily: Option<u64>,
    /// A practice game counts for nobody.
    pub is_practice: bool,
    /// Whether it is a generated game that counts.
    pub is_scored: bool,
    /// Whether it is a night, counted or not. The story goes on only in those.
    pub is_night: bool,
}

/// What was played, as far as a profile keeps records of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Played {
    Night {
        outfit: Loadout,
        is_daily: bool,
    },
    /// A game mode of earlier releases, resumed from its session.
    OldForest {
        is_daily: bool,
    },
    /// A written level, with the key of its best time.
    Level(String),
    /// A game that has neither a score table nor a best time.
    Other,
}

/// A place on a night's road, in terms that hold for any other night. Later places are greater.
/// The progress file stores these field names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct RoadPosition {
    /// How many legs lie behind it.
    pub leg: usize,
    /// How far it is along its own leg.
    pub percent: u8,
}

/// How a game ended for the player who receives this. It follows their last packet.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(clippy::struct_excessive_bools, reason = "they are independent")]
pub struct GameResult {
    pub game: GameInfo,
    pub played: Played,
    pub seed: u64,
    pub difficulty: Difficulty,
    pub takes_turns: bool,
    pub is_slowed: bool,
    pub together: bool,
    /// Whether it counts towards lanterns and depths. Only nights and built-in levels do.
    pub earns_unlocks: bool,
    pub ending: Ending,
    pub ticks: u32,
    pub legs_unhurt: u32,
    /// The oil that was left.
    pub oil: u16,
    /// Where the player was, even if they were watching a friend.
    pub at: RoadPosition,
    /// Whether that was on the last of several legs.
    pub is_in_last_leg: bool,
}
