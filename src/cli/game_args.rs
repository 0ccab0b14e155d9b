//! The arguments that choose a game, shared by the commands that start one.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::{Failure, output};
use crate::common::{Difficulty, LanternKind, Loadout};
use crate::level::{BuiltIn, Origin};
use crate::parse::{Source, did_you_mean, same_name};
use crate::profile::Folders;
use crate::server::Setup;

#[derive(Debug, clap::Args)]
pub struct GameArgs {
    /// `night`, a level file, or a name from `woodlands levels` [default: night]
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
    /// `unnamed` is what is played with no LEVEL.
    fn origin(&self, unnamed: Origin) -> Result<Origin, Failure> {
        let loadout = Loadout { lantern: self.lantern.unwrap_or_default(), depth: self.depth.unwrap_or(0) };
        match self.level.as_deref().map_or(Ok(unnamed), locate_level)? {
            Origin::Night(_) => Ok(Origin::Night(loadout)),
            _ if self.depth.is_some() => Err(Failure::Usage(DEPTH_NEEDS_THE_NIGHT.to_owned())),
            other => Ok(other),
        }
    }

    /// What to play: a night, unless LEVEL names something else.
    pub fn origin_to_play(&self, is_daily: bool) -> Result<Origin, Failure> {
        self.origin(if is_daily { Origin::DailyNight } else { Origin::Night(Loadout::default()) })
    }

    /// `--lantern` and `--depth` ignore what has been unlocked, so a game with either counts for nothing.
    pub fn is_practice(&self) -> bool {
        self.lantern.is_some() || self.depth.is_some()
    }

    pub fn setup(&self, origin: &Origin, tuning: Option<&Source>) -> Result<Setup, Failure> {
        let setup = Setup::of(origin, self.seed.unwrap_or_else(|| origin.fresh_seed()), self.difficulty, tuning)?;
        Ok(setup.with_lantern(self.lantern.unwrap_or_default()))
    }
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

/// Finds what a LEVEL argument names: a file, or else a built-in level, or else one of the user's, or else the night.
pub fn locate_level(path: &Path) -> Result<Origin, Failure> {
    let name = path.to_string_lossy();
    if output::is_dash(path) || path.exists() && !path.is_dir() {
        return Ok(Origin::File(path.to_owned()));
    }
    let mut levels = known_levels();
    levels.push((Origin::NIGHT.to_owned(), Origin::Night(Loadout::default())));
    if let Some(index) = levels.iter().position(|(known, _)| same_name(known, &name)) {
        return Ok(levels.swap_remove(index).1);
    }
    if path.exists() || path.extension().is_some() || name.contains(std::path::is_separator) {
        return Ok(Origin::File(path.to_owned()));
    }
    let known: Vec<_> = levels.iter().map(|(name, _)| name.as_str()).collect();
    Err(Failure::Other(format!("there is no level or file named `{name}`: {}", did_you_mean(&name, &known))))
}

/// The built-in levels and then the user's, each with its name on the command line.
pub fn known_levels() -> Vec<(String, Origin)> {
    let built_in = BuiltIn::ALL.iter().map(|level| (level.name.to_owned(), level.origin()));
    let stem = |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    built_in.chain(Folders::find().user_levels().into_iter().map(|path| (stem(&path), Origin::File(path)))).collect()
}
