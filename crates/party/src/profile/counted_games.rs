//! Remembers which games have been counted, and which game was the first try at each daily night.

use serde::{Deserialize, Serialize};
use woodlands_game::protocol::GameId;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename = "GameLog")]
pub struct CountedGames {
    pub counted: Vec<GameId>,
    /// Each day's date, as in 20261225, with the first game that was played on that day's seed.
    pub first_tries: Vec<(u64, GameId)>,
}

impl CountedGames {
    pub fn first_try(&self, day: u64) -> Option<GameId> {
        self.first_tries.iter().find(|&&(tried, _)| tried == day).map(|&(_, game)| game)
    }
}
