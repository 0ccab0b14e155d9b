//! The arguments that decide a game, shared by the commands that start one.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::{Failure, output};
use crate::level::{BuiltIn, Level};
use crate::rules::{Difficulty, Tuning};
use crate::server::Setup;
use crate::text::{Source, did_you_mean, same_name};

#[derive(Debug, clap::Args)]
pub struct GameArgs {
    /// A level file, or a name from `woodlands levels`
    pub level: PathBuf,

    /// Decides what the level leaves open, such as which bushes are lethal
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,

    /// How hard the woods are [default: the level's own, or normal]
    #[arg(long, value_name = "D", ignore_case = true, value_parser = difficulties())]
    pub difficulty: Option<Difficulty>,
}

impl GameArgs {
    /// The game for one player. `default_seed` stands in for a missing `--seed`.
    pub fn setup(&self, tuning: Option<&Path>, default_seed: u64) -> Result<Setup, Failure> {
        let level = find_level(&self.level)?;
        let mut rules = Tuning::of(self.difficulty.unwrap_or(level.difficulty()));
        if let Some(path) = tuning {
            rules = Arc::new(rules.changed_by(&Source::open(path)?)?);
        }
        Ok(Setup { level, seed: self.seed.unwrap_or(default_seed), tuning: rules, players: 1 })
    }
}

fn difficulties() -> impl TypedValueParser<Value = Difficulty> {
    let named = |name: String| Difficulty::ALL.into_iter().find(|known| same_name(known.name(), &name));
    PossibleValuesParser::new(Difficulty::ALL.map(Difficulty::name)).map(move |name| named(name).unwrap_or_default())
}

/// Reads a LEVEL argument. A file wins over a level of the same name.
pub fn find_level(path: &Path) -> Result<Level, Failure> {
    let name = path.to_string_lossy();
    let is_file = output::is_dash(path) || path.exists() && !path.is_dir();
    if let Some(level) = Level::built_in(&name).filter(|_| !is_file) {
        return Ok(level);
    }
    if path.exists() || is_file || path.extension().is_some() || name.contains(std::path::is_separator) {
        return Ok(Level::load(path)?);
    }
    let known: Vec<_> = BuiltIn::ALL.iter().map(|level| level.name).collect();
    Err(Failure::Other(format!("there is no level or file named `{name}`: {}", did_you_mean(&name, &known))))
}
