//! Where a game's level came from, so that it can be found again.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize, Serializer};

use super::{BuiltIn, Level};
use crate::text::Report;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Origin {
    BuiltIn(String),
    File(#[serde(serialize_with = "as_text")] PathBuf),
}

impl Origin {
    pub fn level(&self) -> Result<Level, Report> {
        match self {
            Self::BuiltIn(name) => Level::built_in(name).ok_or_else(|| Report::about(name, "there is no such level")),
            Self::File(path) => Level::load(path),
        }
    }

    /// The built-in level after this one.
    pub fn next(&self) -> Option<Self> {
        BuiltIn::ALL.iter().map(|level| level.origin()).skip_while(|origin| origin != self).nth(1)
    }
}

/// A path that is not Unicode must not keep a game from being recorded.
fn as_text<S: Serializer>(path: &Path, to: S) -> Result<S::Ok, S::Error> {
    to.serialize_str(&path.to_string_lossy())
}
