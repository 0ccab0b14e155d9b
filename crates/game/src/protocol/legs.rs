//! What a player is told about a level's legs, and about the progress along them.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use woodlands_core::common::{BoonId, EnemyKind, ItemId};
use woodlands_core::grid::{Point, Ticks, Tile};
use woodlands_core::level::{ChunkInfo, Look, Map, Prize, Weather};

use super::id::PlayerId;
use super::prop_state::PropInfo;

/// The part of a leg that a client may know.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LegInfo {
    /// Empty for the first leg.
    pub name: String,
    pub about: String,
    pub map: Arc<Map>,
    pub start: Point,
    /// The items on the ground at the start.
    pub items: Vec<(Tile, ItemId)>,
    /// The legs that can follow. If there are none, this leg's goal ends the game.
    pub ways: Vec<usize>,
    pub prize: Option<Prize>,
    pub worst: Option<EnemyKind>,
    /// One for each chunk, or empty if no chunk has a name or weather.
    pub locales: Vec<ChunkInfo>,
    /// Each shrine's tile and bargain.
    pub shrines: Vec<(Tile, BoonId)>,
    /// The map has every gate open, and these say which are not.
    pub props: Vec<PropInfo>,
}

/// The legs taken so far, and the vote on the next.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct LegProgress {
    /// The legs after the first, up to and including the current one.
    pub taken: Vec<usize>,
    /// When the current leg began.
    pub since: Ticks,
    /// Each player's choice, as an index into the leg's `ways`. Sorted by player id.
    pub votes: Vec<(PlayerId, usize)>,
    /// The players who have reached the end of the leg. At `leaves_at` they go on without the others.
    pub waiting: Vec<PlayerId>,
    pub leaves_at: Option<Ticks>,
}

impl LegProgress {
    pub fn leg(&self) -> usize {
        self.taken.last().copied().unwrap_or(0)
    }

    /// Every leg so far, including the first.
    pub fn legs(&self) -> impl Iterator<Item = usize> {
        std::iter::once(0).chain(self.taken.iter().copied())
    }

    pub fn vote_of(&self, player: PlayerId) -> Option<usize> {
        self.votes.iter().find(|&&(voter, _)| voter == player).map(|&(_, way)| way)
    }

    /// The way with the most votes. A tie goes to the player with the lowest id, who is the host.
    pub fn chosen_way(&self) -> usize {
        let votes_for = |way: &usize| self.votes.iter().filter(|(_, other)| other == way).count();
        self.votes.iter().rev().map(|&(_, way)| way).max_by_key(votes_for).unwrap_or(0)
    }
}

impl LegInfo {
    /// The look of the leg's middle region.
    pub fn look(&self) -> Look {
        self.map.regions.get(self.map.regions.len() / 2).map(|region| region.look).unwrap_or_default()
    }

    /// The leg's name. The first leg has none, and uses the name of its look.
    pub fn title(&self) -> &str {
        if self.name.is_empty() { self.look().name() } else { &self.name }
    }

    /// The first weather that any of its chunks has.
    pub fn weather(&self) -> Option<Weather> {
        self.locales.iter().find_map(|locale| locale.weather)
    }
}
