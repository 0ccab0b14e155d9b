//! The arguments that decide a game, shared by the commands that start one.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::{Failure, output};
use crate::level::{BuiltIn, Origin};
use crate::profile::Folders;
use crate::rules::Difficulty;
use crate::text::{Source, did_you_mean, same_name};

#[derive(Debug, clap::Args)]
pub struct GameArgs {
    /// A level file, or a name from `woodlands levels` [default: a run, generated from the seed]
    pub level: Option<PathBuf>,

    /// Decides the run's forest, and what a level leaves open, such as which bushes are lethal
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,

    /// How hard the woods are [default: the level's own, or normal]
    #[arg(long, value_name = "D", ignore_case = true, value_parser = difficulties())]
    pub difficulty: Option<Difficulty>,
}

impl GameArgs {
    pub fn origin(&self) -> Result<Origin, Failure> {
        self.level.as_deref().map_or(Ok(Origin::Run), locate_level)
    }
}

/// Reads the `--tuning` file. Standard input can be read only once, so a command does this once.
pub fn open_tuning(path: Option<&Path>) -> Result<Option<Source>, Failure> {
    Ok(path.map(Source::open).transpose()?)
}

pub fn difficulties() -> impl TypedValueParser<Value = Difficulty> {
    let named = |name: String| Difficulty::ALL.into_iter().find(|known| same_name(known.name(), &name));
    PossibleValuesParser::new(Difficulty::ALL.map(Difficulty::name)).map(move |name| named(name).unwrap_or_default())
}

/// Finds what a LEVEL argument names: a file, or else a built-in level, or else one of the user's.
pub fn locate_level(path: &Path) -> Result<Origin, Failure> {
    let name = path.to_string_lossy();
    if output::is_dash(path) || path.exists() && !path.is_dir() {
        return Ok(Origin::File(path.to_owned()));
    }
    let mut levels = known_levels();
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
