//! Formats findings as a compiler would, with the line quoted and the place marked.

use std::fmt;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::finding::{Finding, Severity, SpannedFinding};
use super::string_helpers::printable;
use crate::sort;

/// How much of a long line is quoted on each side of the place, in characters.
const CONTEXT: usize = 60;

/// Every problem found in one file. Its `Display` gives each one's place, line, cause and fix.
#[derive(Clone, Debug, PartialEq, Eq)]
#[warn(missing_docs)]
pub struct Report {
    file: String,
    entries: Vec<QuotedFinding>,
}

/// A finding about the whole file has no quote.
type QuotedFinding = Finding<Option<Quote>>;

/// The line of a finding, cut around the part to be marked.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Quote {
    line: usize,
    column: usize,
    before: String,
    marked: String,
    after: String,
}

/// The number of lines before a text in its file, and of characters before it on its first line.
#[derive(Clone, Copy, Debug, Default)]
pub struct TextStart {
    lines: usize,
    columns: usize,
}

impl TextStart {
    /// Where a text begins that follows `passed`, which begins here.
    pub(super) fn after(self, passed: &str) -> Self {
        match passed.rsplit_once('\n') {
            Some((_, last)) => Self { lines: self.lines + passed.matches('\n').count(), columns: last.chars().count() },
            None => Self { columns: self.columns + passed.chars().count(), ..self },
        }
    }
}

#[doc(hidden)]
impl Report {
    pub(super) fn new(file: &str, text: &str, mut findings: Vec<SpannedFinding>) -> Self {
        sort::by_key(&mut findings, |finding| finding.at.start);
        let entry = |Finding { severity, at, cause, fix }: SpannedFinding| QuotedFinding {
            severity,
            at: Some(Quote::new(text, at.start, at.end)),
            cause: printable(&cause),
            fix: fix.as_deref().map(printable),
        };
        Self { file: printable(file), entries: findings.into_iter().map(entry).collect() }
    }

    /// Gives the places in a part of a file as places in the whole file.
    pub(super) fn counted_from(mut self, start: TextStart) -> Self {
        for quote in self.entries.iter_mut().filter_map(|entry| entry.at.as_mut()) {
            quote.column += if quote.line == 1 { start.columns } else { 0 };
            quote.line += start.lines;
        }
        self
    }

    /// An error about a file as a whole.
    pub fn about(file: &str, cause: &str) -> Self {
        Self {
            file: printable(file),
            entries: vec![QuotedFinding::error(None, printable(&format!("{file}: {cause}")))],
        }
    }

    pub(crate) fn has_errors(&self) -> bool {
        self.count(Severity::Error) > 0
    }

    pub fn count(&self, severity: Severity) -> usize {
        self.entries.iter().filter(|entry| entry.severity == severity).count()
    }

    pub fn is_about(&self, file: &str) -> bool {
        self.file == printable(file)
    }

    /// The findings, each with its line and column if it has a place.
    pub fn findings(&self) -> impl Iterator<Item = Finding<Option<(usize, usize)>>> {
        self.entries.iter().map(|entry| entry.clone().moved_to(entry.at.as_ref().map(|it| (it.line, it.column))))
    }

    /// Each finding's line and column, both from 1.
    pub fn places(&self) -> Vec<(usize, usize)> {
        self.entries.iter().filter_map(|entry| entry.at.as_ref()).map(|quote| (quote.line, quote.column)).collect()
    }

    /// The report for a terminal that shows colour.
    pub fn in_colour(&self) -> String {
        self.render(&Renderer::styled())
    }

    fn render(&self, renderer: &Renderer) -> String {
        let renderer = renderer.clone().term_width(4 * CONTEXT);
        let mut entries: Vec<_> =
            self.entries.iter().map(|entry| renderer.render(&[entry.group(&self.file)])).collect();
        if entries.len() >= Finding::MAX {
            entries.push(format!("Only the first {} problems are shown.", Finding::MAX));
        }
        entries.join("\n\n")
    }
}

impl QuotedFinding {
    fn group<'a>(&'a self, file: &'a str) -> Group<'a> {
        let level = if self.severity == Severity::Error { Level::ERROR } else { Level::WARNING };
        let mut group = Group::with_title(level.primary_title(&self.cause));
        if let Some(Quote { line, column, before, marked, after }) = &self.at {
            let mark = AnnotationKind::Primary.span(before.len()..before.len() + marked.len());
            // The last space gives a mark at the end of the line something to stand under.
            let snippet = Snippet::source(format!("{before}{marked}{after} ")).line_start(*line).annotation(mark);
            group = if before.chars().count() + 1 == *column {
                group.element(snippet.path(file))
            } else {
                // The snippet would count the column from where a long line was cut.
                group.element(Origin::path(file).line(*line).char_column(*column)).element(snippet)
            };
        }
        group.elements(self.fix.iter().map(|fix| Level::HELP.message(fix)))
    }
}

impl Quote {
    fn new(text: &str, start: usize, end: usize) -> Self {
        let start = text.floor_char_boundary(start.min(text.trim_end().len()));
        let (head, tail) = text.split_at(start);
        let before = head.rsplit('\n').next().unwrap_or_default();
        let rest = tail.lines().next().unwrap_or_default();
        let rest = &rest[..rest.char_indices().nth(2 * CONTEXT).map_or(rest.len(), |(at, _)| at)];
        let (marked, after) = rest.split_at(rest.floor_char_boundary(end.saturating_sub(start)));
        let shown = before.char_indices().nth_back(2 * CONTEXT);
        Self {
            line: head.matches('\n').count() + 1,
            column: before.chars().count() + 1,
            before: shown.map_or_else(|| printable(before), |(at, _)| format!("...{}", printable(&before[at..]))),
            marked: printable(marked),
            after: printable(after),
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(&Renderer::plain()))
    }
}

impl std::error::Error for Report {}
