//! The one way to a playable level: reading a plan, and checking it.

use std::path::Path;
use std::sync::Arc;

use super::layout::{Draft, Layout};
use super::{Plan, limits, lint, placement};
use crate::grid::Tile;
use crate::rules::{Difficulty, EnemyKind};
use crate::text::{Finding, Place, Report, Source};

/// A level that can be played: it has been read and checked. Cloning one is cheap.
#[derive(Clone, Debug)]
pub struct Level(Arc<(Plan, Layout)>);

impl Level {
    /// Reads a level file, or standard input for `-`.
    ///
    /// # Errors
    /// If the file cannot be read or the level cannot be played.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Report> {
        Self::read(&Source::open(path.as_ref())?)
    }

    /// Reads a level from its text.
    ///
    /// # Errors
    /// If the level cannot be played.
    pub fn from_ron(text: &str) -> Result<Self, Report> {
        Self::read(&Source::decode("<level>", text.as_bytes())?)
    }

    /// The name that its file gives it.
    #[must_use]
    pub fn name(&self) -> &str {
        &self.layout().map.name
    }

    pub(crate) fn read(source: &Source) -> Result<Self, Report> {
        Self::read_with(source, |_, _| Vec::new()).map(|(level, _)| level)
    }

    /// Reads a level and its warnings. The report of one with errors has its warnings too.
    pub(crate) fn check(source: &Source) -> Result<(Self, Report), Report> {
        Self::read_with(source, lint::warnings)
    }

    fn read_with(source: &Source, warnings: fn(&Draft, &Plan) -> Vec<Finding>) -> Result<(Self, Report), Report> {
        let mut draft = None;
        let reading =
            source.reading().limited(&limits::LIMITS).pairs("write a place as `(col, row)`").format(Plan::FORMAT);
        let (plan, report) = reading.checked(|plan: &Plan| {
            let mut findings = Vec::new();
            draft = limits::count_items(plan, &mut findings).and_then(|()| Draft::of(plan, &mut findings));
            findings.extend(draft.iter().flat_map(|draft| warnings(draft, plan)));
            findings
        })?;
        let Some(layout) = draft.and_then(|draft| draft.finish(&plan)) else { return Err(report) };
        Ok((Self(Arc::new((plan, layout))), report))
    }

    /// What is legal in it, but unfair or probably not meant.
    #[cfg(test)]
    pub(crate) fn warnings(&self) -> Vec<Finding> {
        lint::warnings(&Draft::of(self.plan(), &mut Vec::new()).expect("it was laid out once"), self.plan())
    }

    /// A tile's character in its file.
    pub(crate) fn place_of(&self, tile: Tile) -> Place {
        placement::place_of(&self.layout().map.regions, tile)
    }

    /// Checks a plan that did not come from text. The error is the cause of its first problem.
    pub(crate) fn from_plan(plan: Plan) -> Result<Self, String> {
        let mut findings = Vec::new();
        match (Draft::of(&plan, &mut findings).and_then(|draft| draft.finish(&plan)), findings.into_iter().next()) {
            (Some(layout), None) => Ok(Self(Arc::new((plan, layout)))),
            (_, finding) => Err(finding.map(|finding| finding.cause).unwrap_or_default()),
        }
    }

    pub(crate) fn plan(&self) -> &Plan {
        &self.0.0
    }

    pub(crate) fn layout(&self) -> &Layout {
        &self.0.1
    }

    /// Whether dread or a chunk wakes a Watcher, or one is placed.
    pub(crate) fn has_watcher(&self) -> bool {
        self.plan().watcher
            || self.plan().chunks.iter().any(|chunk| chunk.wakes_watcher)
            || self.layout().enemies.iter().any(|placed| placed.enemy.kind == EnemyKind::Watcher)
    }

    /// The difficulty that it is played at unless another is asked for.
    pub(crate) fn difficulty(&self) -> Difficulty {
        self.plan().difficulty.unwrap_or_default()
    }
}
