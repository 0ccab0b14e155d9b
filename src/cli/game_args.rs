//! The arguments that choose a game, shared by the commands that start one.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use woodlands_core::common::{Difficulty, LanternKind, Loadout};
use woodlands_core::level::{Origin, Pack, Playable};
use woodlands_core::parse::{Source, same_name};
use woodlands_game::server::Setup;
use woodlands_party::profile::{Folders, Progress};

use super::{Failure, level_arg};

#[derive(Debug, clap::Args)]
pub struct GameArgs {
    /// `night`, a level file, a pack, PACK/N, or a name from `woodlands levels` [default: night]
    pub level: Option<PathBuf>,

    /// Decides the night, and what a level leaves open, such as which bushes are lethal
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,

    /// How hard the woods are [default: the level's own, or normal]
    #[arg(long, value_name = "D", ignore_case = true, value_parser = difficulties())]
    pub difficulty: Option<Difficulty>,

    /// The lantern to carry, earned or not [default: storm]
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = lanterns())]
    pub lantern: Option<LanternKind>,

    /// How many of the night's ten further rules hold, earned or not [default: 0]
    #[arg(long, value_name = "N", value_parser = depths())]
    pub depth: Option<u8>,
}

impl GameArgs {
    /// `unnamed` is what is played with no LEVEL. `choose` gives the index of the level to play in a pack.
    fn origin(&self, unnamed: Origin, choose: fn(&Pack) -> usize) -> Result<Origin, Failure> {
        let loadout = Loadout { lantern: self.lantern.unwrap_or_default(), depth: self.depth.unwrap_or(0) };
        let origin = match self.level.as_deref().map(level_arg::locate).transpose()? {
            Some(Playable::Level(origin)) => origin,
            Some(Playable::Pack(pack)) => pack.origin(choose(&pack)),
            None => unnamed,
        };
        match origin {
            Origin::Night(_) => Ok(Origin::Night(loadout)),
            _ if self.depth.is_some() => Err(Failure::Usage(DEPTH_NEEDS_THE_NIGHT.to_owned())),
            other => Ok(other),
        }
    }

    /// What to play: a night, unless LEVEL names something else. A pack begins at its first level.
    pub fn origin_to_play(&self, is_daily: bool) -> Result<Origin, Failure> {
        self.origin(night(is_daily), |_| 0)
    }

    /// Like [`Self::origin_to_play`], but a pack goes on from where the player has come to.
    pub fn origin_to_go_on_with(&self, is_daily: bool) -> Result<Origin, Failure> {
        self.origin(night(is_daily), |pack| {
            let progress = Progress::load(&Folders::find().progress()).unwrap_or_default();
            progress.first_unescaped(pack).unwrap_or(0)
        })
    }

    /// `--lantern` and `--depth` ignore what has been unlocked, so a game with either counts for nothing.
    pub fn is_practice(&self) -> bool {
        self.lantern.is_some() || self.depth.is_some()
    }

    pub fn setup(&self, origin: &Origin, tuning: Option<&Source>) -> Result<Setup, Failure> {
        let new_seed = || {
            let known = Progress::load(&Folders::find().progress()).unwrap_or_default().bestiary;
            origin.seed_for(|kind| known.has_met(kind))
        };
        let setup = Setup::of(origin, self.seed.unwrap_or_else(new_seed), self.difficulty, tuning)?;
        Ok(setup.with_lantern(self.lantern.unwrap_or_default()))
    }
}

fn night(is_daily: bool) -> Origin {
    if is_daily { Origin::DailyNight } else { Origin::Night(Loadout::default()) }
}

const DEPTH_NEEDS_THE_NIGHT: &str = "only the night takes --depth: name `night` as the LEVEL";

pub fn depths() -> impl TypedValueParser<Value = u8> {
    clap::value_parser!(u8).range(0..=i64::from(Loadout::MAX_DEPTH))
}

fn lanterns() -> impl TypedValueParser<Value = LanternKind> {
    let named = |name: String| LanternKind::ALL.into_iter().find(|known| same_name(known.name(), &name));
    PossibleValuesParser::new(LanternKind::ALL.map(LanternKind::name)).map(move |name| named(name).unwrap_or_default())
}

/// Reads the `--tuning` file. Standard input can be read only once, so a command does this once.
pub fn open_tuning(path: Option<&Path>) -> Result<Option<Source>, Failure> {
    Ok(path.map(Source::open).transpose()?)
}

pub fn difficulties() -> impl TypedValueParser<Value = Difficulty> {
    let named = |name: String| Difficulty::ALL.into_iter().find(|known| same_name(known.name(), &name));
    PossibleValuesParser::new(Difficulty::ALL.map(Difficulty::name)).map(move |name| named(name).unwrap_or_default())
}
