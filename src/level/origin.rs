//! Where a game's level came from, so that it can be found again.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use super::{BuiltIn, Level, Plan};
use crate::common::Loadout;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    BuiltIn(String),
    File(PathBuf),
    /// The old forest, which earlier releases generated. Only their sessions have it.
    Run,
    /// The old forest of a day's seed.
    Daily,
    /// A night, generated from the seed and the depth.
    Night(Loadout),
    /// The night of a day's seed, with the plain loadout.
    DailyNight,
}

impl Origin {
    /// What the command line calls the night.
    pub const NIGHT: &str = "night";

    pub fn is_generated(&self) -> bool {
        matches!(self, Self::Run | Self::Daily) || self.is_night()
    }

    pub fn is_night(&self) -> bool {
        matches!(self, Self::Night(_) | Self::DailyNight)
    }

    pub fn is_daily(&self) -> bool {
        matches!(self, Self::Daily | Self::DailyNight)
    }

    pub fn loadout(&self) -> Loadout {
        if let Self::Night(loadout) = *self { loadout } else { Loadout::default() }
    }

    /// The game that follows a generated one: a new night with the same loadout, and never the daily one again.
    pub fn another(&self) -> Self {
        Self::Night(self.loadout())
    }

    /// The daily seed at a time in seconds since 1970: the UTC date, as in 20261225.
    pub fn daily_seed(time: i64) -> u64 {
        let day = jiff::tz::TimeZone::UTC.to_datetime(jiff::Timestamp::from_second(time).unwrap_or_default());
        (i64::from(day.year()) * 10_000 + i64::from(day.month()) * 100 + i64::from(day.day())).unsigned_abs()
    }

    /// Today's seed for a daily game, and otherwise a random one.
    pub fn fresh_seed(&self) -> u64 {
        if self.is_daily() { Self::daily_seed(jiff::Timestamp::now().as_second()) } else { Self::random_seed() }
    }

    /// A seed that is short enough to read out to a friend.
    pub fn random_seed() -> u64 {
        RandomState::new().hash_one(jiff::Timestamp::now()) % 1_000_000_000
    }

    /// The origin as a session stores it. The folder is dropped, since it could reveal the user's name.
    pub fn without_folder(self) -> Self {
        match self {
            Self::File(path) => Self::File(Self::file_name(&path).into()),
            other => other,
        }
    }

    /// The last part of a path from any system.
    pub fn file_name(path: &Path) -> String {
        path.to_string_lossy().rsplit(['/', '\\']).next().unwrap_or_default().to_owned()
    }

    /// Its name, with no folder. A built-in level's best time is kept under this.
    pub fn key(&self) -> String {
        match self {
            Self::BuiltIn(name) => name.clone(),
            Self::File(path) => Self::file_name(path),
            Self::Run | Self::Daily => "run".to_owned(),
            Self::Night(_) | Self::DailyNight => Self::NIGHT.to_owned(),
        }
    }

    /// The key of a level's best time. For a file it is `name#checksum`, where the checksum ignores formatting.
    pub fn key_of(&self, level: &Level) -> String {
        let Self::File(_) = self else { return self.key() };
        let plan = Plan { about: String::new(), ..level.plan().clone() };
        format!("{}#{:08x}", self.key(), crc32fast::hash(plan.to_string().as_bytes()))
    }

    /// The built-in level after this one.
    pub fn next(&self) -> Option<Self> {
        BuiltIn::ALL.iter().map(|level| level.origin()).skip_while(|origin| origin != self).nth(1)
    }
}

impl BuiltIn {
    pub fn origin(self) -> Origin {
        Origin::BuiltIn(self.name.to_owned())
    }
}
