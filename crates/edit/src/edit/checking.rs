//! Runs `check` on a version of the text, and finds the value that each problem is about.

use std::path::{Path, PathBuf};

use woodlands_core::common::{Tuning, Variant};
use woodlands_core::grid::Tile;
use woodlands_core::level::{LevelSource, Pack, SharedContent};
use woodlands_core::parse::{Finding, PathStep, Report, Severity, Source, ValuePath};
use woodlands_game::server::Setup;

use super::document::Version;
use super::leg_layout::{LegLayout, split_at_leg};
use super::schema::{LEVEL, Slot};
use super::syntax::Syntax;

/// What a level's meaning depends on besides its text.
#[derive(Clone)]
pub struct Surroundings {
    pub path: PathBuf,
    /// The `--tuning` file.
    pub tuning: Option<Source>,
}

pub struct Checked {
    /// The errors come first.
    pub problems: Vec<Problem>,
    /// `None` if there are errors.
    pub setup: Option<Setup>,
    /// Those of the level and of its pack.
    pub variants: Vec<Variant>,
}

#[derive(Clone)]
pub struct Problem {
    pub finding: Finding,
    /// Counted from 1. A problem with another file has none.
    pub line: Option<usize>,
    /// Whether the text is not RON there, so that only editing its line can mend it.
    pub is_syntax: bool,
}

pub fn check(version: &Version, surroundings: &Surroundings) -> Checked {
    let text = version.to_string();
    let source = Source::new(&surroundings.path.to_string_lossy(), &text);
    let shared = shared_content(&surroundings.path);
    let in_pack = LevelSource { shared, ..LevelSource::alone(source) };
    let source = &in_pack.source;
    let (setup, report) = match load(&in_pack, surroundings.tuning.as_ref()) {
        Ok((setup, warnings)) => (Some(setup), warnings),
        Err(report) => (None, report),
    };
    let is_syntax = setup.is_none() && source.fields().next().is_none();
    let problem = |finding: Finding<Option<(usize, usize)>>| {
        let place = finding.at.filter(|_| report.is_about(source.name()));
        let at = place.map(|(line, column)| path_at(version, offset_of(&text, line, column))).unwrap_or_default();
        Problem { finding: finding.moved_to(at), line: place.map(|(line, _)| line), is_syntax }
    };
    let (errors, warnings): (Vec<_>, Vec<_>) =
        report.findings().map(problem).partition(|it| it.finding.severity == Severity::Error);
    let variants =
        setup.iter().flat_map(|setup| in_pack.shared.added_to(setup.level.plan()).variants.clone()).collect();
    Checked { problems: [errors, warnings].concat(), setup, variants }
}

/// What the pack that names a file adds to it, if there is such a pack.
fn shared_content(path: &Path) -> SharedContent {
    Pack::containing(path).and_then(|(pack, index)| pack.level(index).ok()).map(|it| it.shared).unwrap_or_default()
}

fn load(source: &LevelSource, tuning: Option<&Source>) -> Result<(Setup, Report), Report> {
    let (level, warnings) = source.check(&Tuning::content_of(tuning)?)?;
    Ok((Setup::new(&level, 0).tuned(tuning)?, warnings))
}

/// The bytes of a line, counted from 1, without its line end.
pub fn line_span(text: &str, line: usize) -> std::ops::Range<usize> {
    let mut lines = text.split_inclusive(if text.contains('\n') { '\n' } else { '\r' });
    let start = lines.by_ref().take(line.saturating_sub(1)).map(str::len).sum();
    start..start + lines.next().unwrap_or_default().trim_end_matches(['\r', '\n']).len()
}

fn offset_of(text: &str, line: usize, column: usize) -> usize {
    let start = line_span(text, line).start;
    start + text[start..].chars().take(column.saturating_sub(1)).map(char::len_utf8).sum::<usize>()
}

fn path_at(level: &Syntax, offset: usize) -> ValuePath {
    let (indices, within) = level.indices_at(offset);
    let mut path = ValuePath::default();
    let mut node = level;
    let mut slot: Option<&Slot> = Some(&LEVEL);
    for index in indices {
        let written = slot.map(|slot| slot.as_written(Some(node)));
        let step = written.map_or(PathStep::Item(index), |slot| slot.step_to(node, index));
        slot = written.and_then(|slot| slot.inner(step));
        path = path.then(step);
        node = &node.items()[index];
    }
    match node.head.get(..within).and_then(|start| start.split_once('"')) {
        Some((_, characters)) => path.character(characters.chars().count()),
        None => path,
    }
}

impl Problem {
    pub fn leg(&self) -> usize {
        split_at_leg(&self.finding.at).0
    }

    /// Where it is in the leg, if it has a place there.
    pub fn tile(&self, board: &LegLayout) -> Option<Tile> {
        use PathStep::*;
        let (leg, [Field("chunks"), Item(chunk), within @ ..]) = split_at_leg(&self.finding.at) else { return None };
        let chunk = board.chunks.get(*chunk).filter(|_| leg == board.leg)?;
        let tile = match *within {
            [Field("rows"), Item(row), Character(col)] => Tile::new(col as i32, row as i32),
            [Field("rows"), Item(row)] => Tile::new(0, row as i32),
            [Field(list), Item(index), ..] => {
                let thing = chunk.node.list(list).get(index)?;
                thing.field("at").or_else(|| thing.field("from"))?.tile()?
            }
            _ => return None,
        };
        Some(chunk.bounds.corner.offset(tile.col, tile.row))
    }
}
