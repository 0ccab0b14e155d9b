//! Where a game's level came from, so that it can be found again.

use std::path::PathBuf;

use super::BuiltIn;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    BuiltIn(String),
    File(PathBuf),
    /// Generated from the seed.
    Run,
    /// Generated from the seed that a day has.
    Daily,
}

impl Origin {
    pub fn is_run(&self) -> bool {
        matches!(self, Self::Run | Self::Daily)
    }

    /// The daily run's seed at a time in seconds since 1970: the UTC date, as in 20261225.
    pub fn daily_seed(time: i64) -> u64 {
        let day = jiff::tz::TimeZone::UTC.to_datetime(jiff::Timestamp::from_second(time).unwrap_or_default());
        (i64::from(day.year()) * 10_000 + i64::from(day.month()) * 100 + i64::from(day.day())).unsigned_abs()
    }

    /// What its best time is kept under.
    pub fn key(&self) -> String {
        match self {
            Self::BuiltIn(name) => name.clone(),
            Self::File(path) => std::path::absolute(path).as_deref().unwrap_or(path).to_string_lossy().into_owned(),
            Self::Run | Self::Daily => "run".to_owned(),
        }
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
