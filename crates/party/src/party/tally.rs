//! The tally of a party's games. It lasts as long as the party, and is stored nowhere.

use serde::{Deserialize, Serialize};
use woodlands_core::grid::Ticks;
use woodlands_game::protocol::{GameId, MAX_PARTY_SIZE, Outcome, PlayerSummary, Status};
use woodlands_host::host::{Host, public_name};

use super::sanitize::{sanitize_line, sanitize_name};

/// Older games drop out, so that a headless host's tally stays small.
const MAX_GAMES: usize = 100;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Tally {
    /// The oldest first.
    pub games: Vec<TalliedGame>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TalliedGame {
    id: GameId,
    pub title: String,
    /// `None` if it was saved unfinished. It then has no `players`.
    pub outcome: Option<Outcome>,
    pub length: Ticks,
    players: Vec<PlayerTotals>,
}

/// What one player did, in one game or in all.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct PlayerTotals {
    pub name: String,
    pub games: u64,
    pub escapes: u64,
    pub revives: u64,
    pub falls: u64,
    pub score: u64,
}

impl PlayerTotals {
    fn of(summary: &PlayerSummary) -> Self {
        Self {
            name: summary.name.clone(),
            games: 1,
            escapes: (summary.status == Status::Escaped).into(),
            revives: summary.raised.len() as u64,
            falls: summary.falls.into(),
            score: summary.score,
        }
    }

    fn add(&mut self, other: &Self) {
        self.games = self.games.saturating_add(other.games);
        self.escapes = self.escapes.saturating_add(other.escapes);
        self.revives = self.revives.saturating_add(other.revives);
        self.falls = self.falls.saturating_add(other.falls);
        self.score = self.score.saturating_add(other.score);
    }
}

impl TalliedGame {
    pub fn score(&self) -> u64 {
        self.players.iter().map(|player| player.score).fold(0, u64::saturating_add)
    }
}

impl Tally {
    /// Adds a game that has ended or is being saved. One that was resumed replaces its earlier entry.
    pub(super) fn add(&mut self, host: &Host) {
        let id = host.info.game_info().id;
        let summaries = host.views().next().map(|view| view.party().player_summaries()).unwrap_or_default();
        self.games.retain(|game| game.id != id);
        self.games.push(TalliedGame {
            id,
            title: format!("{}, {}", public_name(&host.info), host.info.difficulty.name()),
            outcome: host.outcome(),
            length: host.now(),
            players: summaries.iter().map(PlayerTotals::of).collect(),
        });
        self.games.drain(..self.games.len().saturating_sub(MAX_GAMES));
    }

    /// Returns whether the tally had that name.
    pub(super) fn rename(&mut self, old: &str, new: &str) -> bool {
        let mut had_name = false;
        for player in self.games.iter_mut().flat_map(|game| &mut game.players).filter(|player| player.name == old) {
            new.clone_into(&mut player.name);
            had_name = true;
        }
        had_name
    }

    /// Each player's totals, with the highest score first.
    pub fn standings(&self) -> Vec<PlayerTotals> {
        let mut standings: Vec<PlayerTotals> = Vec::new();
        for player in self.games.iter().flat_map(|game| &game.players) {
            let earlier = standings.iter().position(|totals| totals.name == player.name);
            let mut totals = player.clone();
            if let Some(index) = earlier {
                totals.add(&standings.remove(index));
            }
            standings.insert(standings.partition_point(|other| other.score >= totals.score), totals);
        }
        standings
    }

    /// One line, as in "Tonight: 2 of 3 won, 4210 points". `None` until a game has ended.
    pub fn summary(&self) -> Option<String> {
        let ended = self.games.iter().filter(|game| game.outcome.is_some()).count();
        let won = self.games.iter().filter(|game| game.outcome == Some(Outcome::Escaped)).count();
        let score = self.games.iter().map(TalliedGame::score).fold(0, u64::saturating_add);
        (ended > 0).then(|| format!("Tonight: {won} of {ended} won, {score} points"))
    }

    /// Makes all text safe to show and cuts it to the limits, since a guest cannot trust its host.
    pub fn sanitized(mut self) -> Self {
        self.games.truncate(MAX_GAMES);
        for game in &mut self.games {
            game.title = sanitize_line(&game.title);
            game.players.truncate(MAX_PARTY_SIZE);
            game.players.iter_mut().for_each(|player| player.name = sanitize_name(&player.name));
        }
        self
    }
}
