//! A level's text, with all else that reading it needs.

use super::Level;
use super::own_content::SharedContent;
use crate::common::Content;
use crate::parse::{Report, Source};

#[derive(Clone, Debug)]
pub struct LevelSource {
    /// What a summary calls it: its file, or `PACK/N` for a level inside a pack's file.
    pub label: String,
    pub source: Source,
    pub shared: SharedContent,
}

impl LevelSource {
    /// A level that is in no pack.
    pub fn alone(source: Source) -> Self {
        Self { label: source.name().to_owned(), source, shared: SharedContent::default() }
    }

    /// `content` has the items and bargains that the level may name besides its own.
    pub fn read(&self, content: &Content) -> Result<Level, Report> {
        Level::read_in_pack(&self.source, content, &self.shared)
    }

    /// Reads the level and its warnings.
    pub fn check(&self, content: &Content) -> Result<(Level, Report), Report> {
        Level::check_in_pack(&self.source, content, &self.shared)
    }
}
