//! What the blocks hold. All is stored by field name, so a field can be added with a default.

use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::RULES;
use crate::level::Origin;
use crate::protocol::{Command, Ending, Outcome, SyncEvent};
use crate::rules::Difficulty;
use crate::server::Setup;
use crate::{client, server};

/// What a list of sessions shows of each, and what says how it was played.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct About {
    pub rules: u32,
    pub level: String,
    pub origin: Option<Origin>,
    pub seed: u64,
    pub difficulty: Difficulty,
    pub players: usize,
    /// In seconds since 1970, UTC.
    pub started: i64,
    pub takes_turns: bool,
    /// Whether it is a run that counts for the scores. Its secrets are kept until it has ended.
    pub scored: bool,
    /// Whether it was taken over from a replay, or played with numbers of the user's own.
    pub practice: bool,
    /// The name of the damaged session that this one carries on.
    pub continues: Option<String>,
}

impl About {
    pub fn new(setup: &Setup, origin: Option<Origin>) -> Self {
        Self {
            rules: RULES,
            level: setup.level.name().to_owned(),
            origin,
            seed: setup.seed,
            difficulty: setup.difficulty,
            players: setup.players,
            started: Self::now(),
            practice: setup.is_tuned(),
            ..Self::default()
        }
    }

    pub fn now() -> i64 {
        SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_secs() as i64)
    }

    /// When it began, by the local clock, in a `strftime` pattern.
    pub fn started_as(&self, pattern: &str) -> String {
        let time = jiff::Timestamp::from_second(self.started).unwrap_or_default();
        jiff::tz::TimeZone::system().to_datetime(time).strftime(pattern).to_string()
    }
}

/// One tick in which something was said: its number, each command with its player, and the events
/// that the first player's client received. Silent ticks are not stored.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tick(pub u32, pub Vec<(usize, Command)>, pub Vec<SyncEvent>);

/// The whole game between two ticks.
#[derive(Clone, Debug, PartialEq)]
pub struct Keyframe {
    pub server: server::Snapshot,
    pub clients: Vec<client::Snapshot>,
}

impl Keyframe {
    /// Without the enemies and the ground that an earlier keyframe has the same.
    pub(super) fn since(&self, earlier: &Self) -> Self {
        Self { server: self.server.since(&earlier.server), clients: self.clients_apart_from(earlier) }
    }

    /// Undoes [`Self::since`].
    pub(super) fn after(self, earlier: Self) -> Self {
        Self { clients: self.clients_apart_from(&earlier), server: self.server.after(earlier.server) }
    }

    fn clients_apart_from(&self, other: &Self) -> Vec<client::Snapshot> {
        self.clients.iter().zip(&other.clients).map(|(own, other)| own.apart_from(other)).collect()
    }
}

/// How the game ended, and how it did for the first player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct End {
    pub outcome: Outcome,
    pub ending: Option<Ending>,
}

/// A moment that a timeline shows. Of several in one place, the greatest is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    Campfire,
    Hit,
    Rescue,
    Escape,
    Death,
}

impl Mark {
    pub fn of(event: &SyncEvent) -> Option<Self> {
        match *event {
            // A flower's steady pull is part of the blow that began it.
            SyncEvent::Hurt { damage: 2.., .. } => Some(Self::Hit),
            SyncEvent::Rested { .. } => Some(Self::Campfire),
            SyncEvent::Rescued => Some(Self::Rescue),
            SyncEvent::Ended(Ending { outcome: Outcome::Escaped, .. }) => Some(Self::Escape),
            SyncEvent::Ended(_) => Some(Self::Death),
            _ => None,
        }
    }
}
