//! The player's scores and their friends', ranked together.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::path::PathBuf;

use unicode_width::UnicodeWidthStr;
use woodlands_core::common::Difficulty;
use woodlands_core::grid::Ticks;
use woodlands_core::level::Origin;
use woodlands_core::sort;

use super::folders::Folders;
use super::friend_scores::FriendScores;
use super::progress::{Progress, Score};

const DAY: i64 = 24 * 3600;
/// The width of the column of names.
const NAME_WIDTH: usize = 10;

/// Scores that can be compared with each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Table {
    Nights,
    /// Friends' scores from other releases.
    Unverified,
    /// The player's scores from a game mode of earlier releases.
    OldForest,
}

impl Table {
    pub const ALL: [Self; 3] = [Self::Nights, Self::Unverified, Self::OldForest];

    pub fn title(self) -> &'static str {
        match self {
            Self::Nights => "Nights",
            Self::Unverified => "Unverified, from other releases",
            Self::OldForest => "The old forest",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub name: String,
    pub is_own: bool,
    pub table: Table,
    pub night: Score,
    /// Whether it is a friend's night that the player has not finished, so that its details would spoil it.
    pub is_unplayed: bool,
    /// The file of its replay, which may be gone.
    pub session: Option<PathBuf>,
}

/// All entries, the best first.
pub struct ScoreBoard(Vec<Entry>);

impl ScoreBoard {
    pub fn new(progress: &Progress, friends: &FriendScores, folders: &Folders, own_name: &str) -> Self {
        let played: BTreeSet<u64> = progress.nights().iter().map(|night| night.seed).collect();
        let own = progress.nights().iter().chain(progress.runs()).map(|night| Entry {
            name: if own_name.is_empty() { "You" } else { own_name }.to_owned(),
            is_own: true,
            table: if night.outfit.is_some() { Table::Nights } else { Table::OldForest },
            night: night.clone(),
            is_unplayed: false,
            session: night.session.as_ref().map(|name| folders.sessions().path_of(name)),
        });
        let theirs = friends.scores.iter().map(|score| Entry {
            name: if score.name.is_empty() { "A friend" } else { &score.name }.to_owned(),
            is_own: false,
            table: if score.verified { Table::Nights } else { Table::Unverified },
            night: score.night.clone(),
            is_unplayed: score.night.outfit.is_some() && !played.contains(&score.night.seed),
            session: score.night.session.as_ref().map(|name| folders.friends().path_of(name)),
        });
        let mut entries: Vec<Entry> = own.chain(theirs).collect();
        sort::by_key(&mut entries, |entry| Reverse(entry.night.score));
        Self(entries)
    }

    pub fn entries(&self) -> &[Entry] {
        &self.0
    }

    /// The days that have a daily night's score, as in 20261225, the newest first.
    pub fn days(&self) -> Vec<u64> {
        let days: BTreeSet<u64> = self.0.iter().filter_map(Entry::day).collect();
        days.into_iter().rev().collect()
    }

    /// On how many days in a row the player has finished the daily night. Today's may still be to come.
    pub fn streak(&self, now: i64) -> usize {
        let own: BTreeSet<u64> = self.0.iter().filter(|entry| entry.is_own).filter_map(Entry::day).collect();
        let has_played = |days_ago: &i64| own.contains(&Origin::daily_seed(now - days_ago * DAY));
        (i64::from(!has_played(&0))..).take(own.len()).take_while(has_played).count()
    }
}

impl Entry {
    /// The line above a table's lines.
    pub fn heading() -> String {
        columns(["", "Score", "Name", "End", "Saved", "Time", "Date", "Mode"])
    }

    /// The day whose daily night it is, as in 20261225.
    pub fn day(&self) -> Option<u64> {
        self.night.daily.then_some(self.night.seed)
    }

    /// A daily has the date of its night, wherever it was played.
    pub fn date(&self) -> String {
        self.day().map_or_else(|| self.night.date.clone(), day_as_date)
    }

    pub fn has_escaped(&self) -> bool {
        self.night.killer.is_none() && !self.night.ran_dry
    }

    /// Whether both are games of the same level.
    pub fn is_same_night(&self, other: &Self) -> bool {
        let level = |it: &Self| (it.table, it.night.seed, it.night.difficulty, it.night.outfit.map(|it| it.depth));
        level(self) == level(other)
    }

    pub fn line(&self, rank: usize) -> String {
        let night = &self.night;
        let fate = match night.killer {
            _ if self.has_escaped() => "escaped",
            _ if self.is_unplayed => "fell",
            Some(killer) => &killer.page().name,
            None => "no oil",
        };
        let saved = if self.is_unplayed { "?".to_owned() } else { night.saved.to_string() };
        let time = Ticks(night.ticks).to_string();
        columns([
            &rank.to_string(),
            &night.score.to_string(),
            &self.name,
            fate,
            &saved,
            &time,
            &self.date(),
            &self.mode(),
        ])
    }

    /// How it was played. What made it easier comes first, so that a narrow screen shows it.
    pub fn mode(&self) -> String {
        let night = &self.night;
        let outfit = night.outfit.unwrap_or_default().to_string();
        let parts = [
            (night.turns, "turns"),
            (night.slowed, "slowed"),
            (!outfit.is_empty(), outfit.as_str()),
            (outfit.is_empty() || night.difficulty != Difficulty::Normal, night.difficulty.name()),
            (night.daily, "daily"),
        ];
        parts.iter().filter(|(applies, _)| *applies).map(|&(_, word)| word).collect::<Vec<_>>().join(", ")
    }
}

/// Writes 20261225 as 2026-12-25.
pub fn day_as_date(day: u64) -> String {
    format!("{:04}-{:02}-{:02}", day / 10_000, day / 100 % 100, day % 100)
}

fn columns([rank, score, name, fate, saved, time, date, mode]: [&str; 8]) -> String {
    format!("{rank:>3} {score:>5}  {} {fate:<12} {saved:>5} {time:>5}  {date:<10} {mode}", fitted(name))
}

/// Cuts or pads a name to its column. A character may be two cells wide.
fn fitted(name: &str) -> String {
    let mut fitted = name.to_owned();
    while fitted.width() > NAME_WIDTH {
        fitted.pop();
    }
    let padding = NAME_WIDTH - fitted.width();
    fitted + &" ".repeat(padding)
}
