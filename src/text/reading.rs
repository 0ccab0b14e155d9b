//! Reading a value from a [`Source`], with every finding that it takes to mend the file.

use serde::de::DeserializeOwned;

use super::finding::{Finding, Located};
use super::locate::locate;
use super::node::{Node, Parts};
use super::{Limit, Report, Source, limit, reader, same_name, syntax};

/// How a [`Source`] is to be read.
pub struct Reading<'a> {
    source: &'a Source,
    base: Option<&'a str>,
    limits: &'a [Limit],
    pairs: Option<&'a str>,
    format: Option<u32>,
}

impl<'a> Reading<'a> {
    pub(super) fn of(source: &'a Source) -> Self {
        Self { source, base: None, limits: &[], pairs: None, format: None }
    }

    /// Takes the fields that the file leaves out from another piece of RON.
    pub fn over(self, base: &'a str) -> Self {
        Self { base: Some(base), ..self }
    }

    /// Refuses a file whose lists hold too much before reading any of it.
    pub fn limited(self, limits: &'a [Limit]) -> Self {
        Self { limits, ..self }
    }

    /// Gives the fix for a pair in brackets that is written wrongly.
    pub fn pairs(self, fix: &'a str) -> Self {
        Self { pairs: Some(fix), ..self }
    }

    /// Refuses a file whose `format` is above `newest`, and blames nothing else in it.
    pub fn format(self, newest: u32) -> Self {
        Self { format: Some(newest), ..self }
    }

    /// Reads the value and runs `check` on it. Gives it with any warnings, or else every finding.
    pub fn checked<T: DeserializeOwned>(self, check: impl FnOnce(&T) -> Vec<Finding>) -> Result<(T, Report), Report> {
        let Self { source, base, limits, pairs, .. } = self;
        let text = &source.text;
        if let Some(finding) = limit::exceeded(text, limits) {
            return Err(Report::new(source, vec![finding]));
        }
        let root = Node::root(text).map_err(|error| Report::new(source, vec![syntax::explain(text, &error)]))?;
        let (value, mut findings) = reader::read(text, root, base.and_then(|base| Node::root(base).ok()), pairs);
        // A blank that stands in for a misread value would be blamed a second time.
        let misread: Vec<_> = findings.iter().map(|finding| finding.at.clone()).collect();
        let is_new = |finding: &Located| {
            let at = &finding.at;
            !misread.iter().any(|old| old.contains(&at.start) || at.contains(&old.start) && at.len() < 40)
        };
        findings.extend(locate(text, value.as_ref().map(check).unwrap_or_default()).into_iter().filter(is_new));
        if let Some(finding) = self.newer_format(root) {
            findings = vec![finding];
        }
        let report = Report::new(source, findings);
        value.filter(|_| !report.has_errors()).ok_or_else(|| report.clone()).map(|value| (value, report))
    }

    fn newer_format(&self, root: Node) -> Option<Located> {
        let newest = self.format?;
        let Parts::Fields(fields) = root.parts()? else { return None };
        let &(_, value) = fields.iter().find(|(name, _)| same_name(name.0, "format"))?;
        let format = value.0.parse::<f64>().ok().filter(|&format| format > newest.into() && format.is_finite())?;
        let cause = format!("this file has format {format}, newer than this game reads (format {newest})");
        Some(Finding::error(value.span_in(&self.source.text)?, cause).fix("update Woodlands to open it"))
    }
}
