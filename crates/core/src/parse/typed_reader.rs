//! Reads a value from a [`Source`], and reports everything that is wrong with the file.

use serde::de::DeserializeOwned;

use super::finding::{Finding, SpannedFinding};
use super::list_limit::{self, ListLimit};
use super::locate::locate;
use super::node::Node;
use super::report::Report;
use super::source::Source;
use super::string_helpers::same_name;
use super::{deserializer, syntax_errors};

/// Reads a file from `data/` that is compiled in. A test checks the syntax of each, so this does not.
///
/// # Panics
/// If the file is wrong, which no user can cause: every such file is read by a test.
pub fn built_in<T: DeserializeOwned>(text: &str) -> T {
    match deserializer::read(Node::trusted(text), None) {
        (Some(value), findings) if findings.is_empty() => value,
        (_, findings) => refuse_built_in(text, findings),
    }
}

fn refuse_built_in(text: &str, findings: Vec<SpannedFinding>) -> ! {
    panic!("a built-in data file is wrong: {}", Report::new("data", text, findings))
}

/// How a [`Source`] is to be read.
pub struct ReadOptions<'a> {
    source: &'a Source,
    limits: &'a [ListLimit],
    pairs: Option<&'a str>,
    format: Option<u32>,
}

impl Source {
    /// Starts to read a value.
    pub fn reading(&self) -> ReadOptions<'_> {
        ReadOptions { source: self, limits: &[], pairs: None, format: None }
    }

    /// Points findings about the data at their places in the text.
    pub fn report(&self, findings: Vec<Finding>) -> Report {
        self.root().map_or_else(|report| report, |root| self.to_report(locate(root, findings).collect()))
    }

    fn root(&self) -> Result<Node<'_>, Report> {
        Node::root(&self.text).map_err(|error| self.to_report(vec![syntax_errors::explain(&self.text, &error)]))
    }
}

impl<'a> ReadOptions<'a> {
    /// Refuses a file whose lists hold too much before reading any of it.
    pub fn limited(self, limits: &'a [ListLimit]) -> Self {
        Self { limits, ..self }
    }

    /// Gives the fix for a pair in brackets that is written wrongly.
    pub fn pairs(self, fix: &'a str) -> Self {
        Self { pairs: Some(fix), ..self }
    }

    /// Refuses a file whose `format` is above `newest`, and reports nothing else about it.
    pub fn format(self, newest: u32) -> Self {
        Self { format: Some(newest), ..self }
    }

    /// Reads the value and runs `check` on it. Gives it with any warnings, or else every finding.
    pub fn checked<T: DeserializeOwned>(self, check: impl FnOnce(&T) -> Vec<Finding>) -> Result<(T, Report), Report> {
        let refuse =
            |finding: Option<SpannedFinding>| finding.map_or(Ok(()), |it| Err(self.source.to_report(vec![it])));
        refuse(list_limit::exceeded(&self.source.text, self.limits))?;
        let root = self.source.root()?;
        refuse(self.format.and_then(|newest| newer_format(root, newest)))?;
        let (value, misread) = deserializer::read(root, self.pairs);
        // Drop findings about a placeholder, since the misread value has been reported already.
        let is_new = |Finding { at, .. }: &SpannedFinding| {
            !misread.iter().any(|old| old.at.contains(&at.start) || at.contains(&old.at.start) && at.len() < 40)
        };
        let checked = locate(root, value.as_ref().map(check).unwrap_or_default()).filter(is_new);
        let report = self.source.to_report(misread.iter().cloned().chain(checked).collect());
        match value {
            Some(value) if !report.has_errors() => Ok((value, report)),
            _ => Err(report),
        }
    }
}

fn newer_format(root: Node, newest: u32) -> Option<SpannedFinding> {
    let (_, value) = root.entries().find(|(name, _)| name.is_some_and(|name| same_name(name.text, "format")))?;
    let format = value.number().filter(|&format| format > newest.into())?;
    let cause = format!("this file has format {format}, newer than this game reads (format {newest})");
    Some(Finding::error(value.span(), cause).fix("update Woodlands to open it"))
}
