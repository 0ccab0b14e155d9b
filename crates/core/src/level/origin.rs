//! Where a game's level came from, so that it can be found again.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use super::pack::{Pack, PackedLevel};
use super::{BuiltIn, Level, LevelSource, Plan};
use crate::common::Loadout;
use crate::parse::{Report, Source};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    BuiltIn(String),
    File(PathBuf),
    /// A level of one of the user's packs, counted from 0.
    InPack {
        pack: PathBuf,
        index: usize,
    },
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

    /// A level's file. If a `pack.ron` names it, it is that pack's level.
    pub fn of_file(path: &Path) -> Self {
        Pack::containing(path).map_or_else(|| Self::File(path.to_owned()), |(pack, index)| pack.origin(index))
    }

    pub fn first_night() -> Self {
        Self::BuiltIn(BuiltIn::FIRST_NIGHT.to_owned())
    }

    pub fn is_lesson(&self) -> bool {
        let Self::BuiltIn(name) = self else { return false };
        BuiltIn::named(name).and_then(BuiltIn::pack).is_some_and(|(pack, _)| pack.path == Path::new(Pack::LESSONS))
    }

    /// Whether its level comes from the user's files.
    pub fn is_users(&self) -> bool {
        matches!(self, Self::File(_) | Self::InPack { .. })
    }

    /// The text of a written level. A file that turns out to be a pack, as a pipe may, gives its first level.
    pub fn source(&self) -> Result<LevelSource, Report> {
        match self {
            Self::File(path) => match Source::open(path)? {
                source if Pack::is_in(&source) => Pack::in_one_file(source, path)?.level(0),
                source => Ok(LevelSource::alone(source)),
            },
            Self::InPack { pack, index } => Pack::open(pack)?.level(*index),
            Self::BuiltIn(name) if let Some(level) = BuiltIn::named(name) => Ok(level.level_source()),
            _ => Err(Report::about(&self.key(), "there is no such level")),
        }
    }

    /// The file that holds the text of a level of the user's.
    pub fn file(&self) -> Option<PathBuf> {
        match self {
            Self::File(path) => Some(path.clone()),
            Self::InPack { pack, .. } if pack.is_file() => Some(pack.clone()),
            Self::InPack { pack, index } => Some(Pack::open(pack).ok()?.file_of(*index)?.to_owned()),
            _ => None,
        }
    }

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
        let time = jiff::tz::TimeZone::UTC.to_datetime(jiff::Timestamp::from_second(time).unwrap_or_default());
        Self::seed_of_day(time.date())
    }

    pub fn seed_of_day(day: jiff::civil::Date) -> u64 {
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
            Self::InPack { pack, index } => Self::InPack { pack: Self::file_name(&pack).into(), index },
            other => other,
        }
    }

    /// Undoes [`Self::without_folder`] for a pack that is installed in `levels`, or lies in the current folder.
    pub fn found_in(self, levels: &Path) -> Self {
        match self {
            Self::InPack { pack, index } if levels.join(Self::file_name(&pack)).exists() => {
                Self::InPack { pack: levels.join(Self::file_name(&pack)), index }
            }
            other => other.without_folder(),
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
            Self::InPack { pack, index } => format!("{}/{}", Self::file_name(pack), index.saturating_add(1)),
            Self::Run | Self::Daily => "run".to_owned(),
            Self::Night(_) | Self::DailyNight => Self::NIGHT.to_owned(),
        }
    }

    /// The key of a level's best time. For a file it is `name#checksum`, where the checksum ignores formatting.
    pub fn key_of(&self, level: &Level) -> String {
        if !self.is_users() {
            return self.key();
        }
        let plan = Plan { about: String::new(), ..level.plan().clone() };
        format!("{}#{:08x}", self.key(), crc32fast::hash(plan.to_string().as_bytes()))
    }

    /// The first level of its pack, if it is in one.
    pub fn first_of_pack(&self) -> Option<Self> {
        match self {
            Self::BuiltIn(name) => Some(BuiltIn::named(name)?.pack()?.0.origin(0)),
            Self::InPack { pack, .. } => Some(Self::InPack { pack: pack.clone(), index: 0 }),
            _ => None,
        }
    }

    /// The level that a win leads to: the next of its pack, or else the first of the next built-in pack.
    /// The first night leads to a real one.
    pub fn next(&self) -> Option<Self> {
        match self {
            Self::BuiltIn(name) if name == BuiltIn::FIRST_NIGHT => Some(self.another()),
            Self::BuiltIn(_) => Pack::all_built_in().iter().flat_map(Pack::origins).skip_while(|it| it != self).nth(1),
            Self::InPack { pack, index } => Pack::open(pack).ok()?.origins().nth(index.checked_add(1)?),
            _ => None,
        }
    }
}

impl Pack {
    pub fn origin(&self, index: usize) -> Origin {
        match self.levels.get(index) {
            Some(&PackedLevel::BuiltIn { name, .. }) => Origin::BuiltIn(name.to_owned()),
            _ => Origin::InPack { pack: self.path.clone(), index },
        }
    }

    pub fn origins(&self) -> impl Iterator<Item = Origin> {
        (0..self.count()).map(|index| self.origin(index))
    }
}

impl BuiltIn {
    pub fn origin(self) -> Origin {
        Origin::BuiltIn(self.name.to_owned())
    }
}
