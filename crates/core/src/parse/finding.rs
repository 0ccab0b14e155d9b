//! Errors and warnings about a file, and the paths that say which value they are about.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// The file cannot be used.
    Error,
    /// The file can be used, but is probably not what was meant.
    Warning,
}

/// The path from a file's outermost value to one inside it. It lets a check on plain data
/// point into the text, although the data has no positions.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ValuePath(pub(super) Vec<PathStep>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PathStep {
    Field(&'static str),
    Item(usize),
    Character(usize),
}

impl ValuePath {
    /// A field of the outermost value.
    pub fn top(name: &'static str) -> Self {
        Self::default().field(name)
    }

    pub fn field(&self, name: &'static str) -> Self {
        self.then(PathStep::Field(name))
    }

    pub fn item(&self, index: usize) -> Self {
        self.then(PathStep::Item(index))
    }

    /// One character of a string.
    pub fn character(&self, index: usize) -> Self {
        self.then(PathStep::Character(index))
    }

    pub fn steps(&self) -> &[PathStep] {
        &self.0
    }

    /// Appends a path that is relative to this one.
    pub fn join(&self, within: &Self) -> Self {
        Self([self.0.as_slice(), &within.0].concat())
    }

    /// The path to the value that holds this one. The outermost value is its own parent.
    pub fn parent(&self) -> Self {
        Self(self.0[..self.0.len().saturating_sub(1)].to_vec())
    }

    pub fn starts_with(&self, outer: &Self) -> bool {
        self.0.starts_with(&outer.0)
    }

    pub fn then(&self, step: PathStep) -> Self {
        Self(self.0.iter().copied().chain([step]).collect())
    }
}

/// One problem, at a [`ValuePath`] in the data or a range of bytes in the text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding<At = ValuePath> {
    pub severity: Severity,
    pub at: At,
    pub cause: String,
    pub fix: Option<String>,
}

pub(super) type SpannedFinding = Finding<Range<usize>>;

impl Finding {
    /// More findings than this help nobody, and would let a small file cost much memory.
    pub const MAX: usize = 100;
}

impl<At> Finding<At> {
    pub fn error(at: At, cause: impl Into<String>) -> Self {
        Self { severity: Severity::Error, at, cause: cause.into(), fix: None }
    }

    pub fn warning(at: At, cause: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(at, cause) }
    }

    pub fn fix(self, fix: impl Into<String>) -> Self {
        Self { fix: Some(fix.into()), ..self }
    }

    pub fn moved_to<New>(self, at: New) -> Finding<New> {
        Finding { severity: self.severity, at, cause: self.cause, fix: self.fix }
    }
}
