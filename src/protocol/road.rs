//! What a player is told of the legs of a level, and of how far along them they are.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::id::PlayerId;
use crate::grid::{Point, Ticks, Tile};
use crate::level::{Locale, Look, Map, Prize, Weather};
use crate::rules::{BoonId, EnemyKind, ItemId};

/// One leg, without its secrets.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chart {
    /// The first leg's is empty.
    pub name: String,
    pub about: String,
    pub map: Arc<Map>,
    pub start: Point,
    /// What lies where at the start.
    pub items: Vec<(Tile, ItemId)>,
    /// The legs that it leads to. With none, its goal is the way out.
    pub ways: Vec<usize>,
    pub prize: Option<Prize>,
    pub worst: Option<EnemyKind>,
    /// One for each chunk, unless none has a name or a weather.
    pub locales: Vec<Locale>,
    /// Each with its bargain.
    pub shrines: Vec<(Tile, BoonId)>,
}

/// How far the players have come, and where they mean to go. Sessions store the server's as own state.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Road {
    /// The legs after the first, up to the one being walked.
    pub taken: Vec<usize>,
    /// When that one began.
    pub since: Ticks,
    /// Which of its ways each has chosen, in the order of their ids.
    pub votes: Vec<(PlayerId, usize)>,
    /// Those who have reached its end, and when they go on without the rest.
    pub waiting: Vec<PlayerId>,
    pub leaves_at: Option<Ticks>,
}

impl Road {
    pub fn leg(&self) -> usize {
        self.taken.last().copied().unwrap_or(0)
    }

    /// Every leg so far, the first too.
    pub fn legs(&self) -> impl Iterator<Item = usize> {
        std::iter::once(0).chain(self.taken.iter().copied())
    }

    pub fn vote_of(&self, player: PlayerId) -> Option<usize> {
        self.votes.iter().find(|&&(voter, _)| voter == player).map(|&(_, way)| way)
    }

    /// The way with the most votes. Of several, that of whoever came first, who is the host.
    pub fn chosen_way(&self) -> usize {
        let votes_for = |way: &usize| self.votes.iter().filter(|(_, other)| other == way).count();
        self.votes.iter().rev().map(|&(_, way)| way).max_by_key(votes_for).unwrap_or(0)
    }
}

impl Chart {
    /// That of its middle.
    pub fn look(&self) -> Look {
        self.map.regions.get(self.map.regions.len() / 2).map(|region| region.look).unwrap_or_default()
    }

    /// The first leg has no name of its own, and goes by its woods.
    pub fn title(&self) -> &str {
        if self.name.is_empty() { self.look().name() } else { &self.name }
    }

    /// The first that it has.
    pub fn weather(&self) -> Option<Weather> {
        self.locales.iter().find_map(|locale| locale.weather)
    }
}
