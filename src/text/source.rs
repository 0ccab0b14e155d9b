//! A file's text: getting it, reading a value from it, and finding places in it.

use std::collections::HashMap;
use std::io::Read;
use std::ops::Range;
use std::path::Path;

use serde::de::DeserializeOwned;

use super::finding::{Finding, Located, Step};
use super::node::{Node, Parts};
use super::{Limit, Place, Report, limit, reader, same_name, syntax};

/// The largest file that is read, in bytes.
const MOST_BYTES: usize = 16 << 20;

/// A named piece of RON.
#[derive(Clone, Debug)]
pub struct Source {
    pub(super) name: String,
    pub(super) text: String,
}

/// Reads a file from `data/` that is compiled in.
///
/// # Panics
/// If the file is wrong, which no user can cause: every such file is read by a test.
pub fn built_in<T: DeserializeOwned>(text: &str) -> T {
    let options = ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
    options.from_str(text).unwrap_or_else(|error| panic!("a built-in data file is wrong: {error}"))
}

impl Source {
    pub fn new(name: &str, text: &str) -> Self {
        let (text, spaces) = (text.trim_start_matches('\u{feff}'), ['\u{a0}', '\u{2007}', '\u{202f}']);
        let mut text = if text.is_ascii() { text.to_owned() } else { text.replace(spaces, " ") };
        if !text.contains('\n') {
            text = text.replace('\r', "\n");
        }
        // `ron` wants a last comment to end its line.
        text.push('\n');
        Self { name: name.to_owned(), text }
    }

    /// Opens a file, or standard input for `-`.
    pub fn open(path: &Path) -> Result<Self, Report> {
        let is_stdin = path == Path::new("-");
        let name = if is_stdin { "<stdin>".into() } else { path.to_string_lossy() };
        let mut bytes = Vec::new();
        let mut fill = |from: &mut dyn Read| from.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes);
        let read = if is_stdin {
            fill(&mut std::io::stdin())
        } else {
            std::fs::File::open(path).and_then(|mut file| fill(&mut file))
        };
        read.map_err(|error| Report::about(&name, &format!("cannot read it: {error}")))?;
        Self::decode(&name, &bytes)
    }

    /// Takes UTF-8, or UTF-16 in either byte order, with or without its mark.
    pub fn decode(name: &str, bytes: &[u8]) -> Result<Self, Report> {
        if bytes.len() > MOST_BYTES {
            return Err(Report::about(name, "the file is too large: the limit is 16 MiB"));
        }
        let wide = |unit: fn([u8; 2]) -> u16| {
            let units = bytes.as_chunks().0.iter().map(|&pair| unit(pair));
            let text: String = char::decode_utf16(units).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)).collect();
            Ok(Self::new(name, &text))
        };
        match bytes {
            [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => wide(u16::from_le_bytes),
            [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => wide(u16::from_be_bytes),
            _ => str::from_utf8(bytes).map(|text| Self::new(name, text)).map_err(|error| {
                let at = Self::new(name, &String::from_utf8_lossy(&bytes[..error.valid_up_to()])).text.len() - 1;
                let finding = Finding::error(at..at + 3, "this character is not UTF-8").fix("save the file as UTF-8");
                Report::new(&Self::new(name, &String::from_utf8_lossy(bytes)), vec![finding])
            }),
        }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Reads a value that needs no further checks.
    #[cfg(test)]
    pub fn read<T: DeserializeOwned>(&self) -> Result<T, Report> {
        self.reading().checked(|_| Vec::new()).map(|(value, _)| value)
    }

    /// Starts to read a value.
    pub fn reading(&self) -> Reading<'_> {
        Reading { source: self, base: None, limits: &[], pairs: None, format: None }
    }

    /// Points findings about the data at their places in the text.
    pub fn report(&self, findings: Vec<Finding>) -> Report {
        Report::new(self, self.locate(findings))
    }

    fn locate(&self, findings: Vec<Finding>) -> Vec<Located> {
        let root = if findings.is_empty() { None } else { Node::root(&self.text).ok() };
        let mut locator = Locator { text: &self.text, split: HashMap::new() };
        let located = findings.into_iter().take(Finding::MOST).map(|Finding { severity, at, cause, fix }| {
            let at = root.and_then(|root| locator.find(root, &at)).unwrap_or(0..0);
            Finding { severity, at, cause, fix }
        });
        located.collect()
    }
}

/// How a [`Source`] is to be read.
pub struct Reading<'a> {
    source: &'a Source,
    base: Option<&'a str>,
    limits: &'a [Limit],
    pairs: Option<&'a str>,
    format: Option<u32>,
}

impl<'a> Reading<'a> {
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
        findings.extend(source.locate(value.as_ref().map(check).unwrap_or_default()).into_iter().filter(is_new));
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

/// Follows [`Place`]s through the text, splitting each value only once.
struct Locator<'a> {
    text: &'a str,
    split: HashMap<usize, Option<Parts<'a>>>,
}

impl<'a> Locator<'a> {
    /// The range of the place, or of the nearest value around it that the text has.
    fn find(&mut self, root: Node<'a>, place: &Place) -> Option<Range<usize>> {
        let mut node = root;
        for &step in &place.0 {
            let Some(inner) = self.step(node, step) else { break };
            node = inner;
        }
        node.span_in(self.text)
    }

    fn step(&mut self, node: Node<'a>, step: Step) -> Option<Node<'a>> {
        if let Step::Character(index) = step {
            return node.character(index);
        }
        match (self.split.entry(node.span_in(self.text)?.start).or_insert_with(|| node.parts()).as_ref()?, step) {
            (Parts::Items(items), Step::Item(index)) => items.get(index).copied(),
            (Parts::Fields(fields), Step::Field(name)) => {
                let meant = super::words::closest(name, fields.iter().map(|(key, _)| key.0))?;
                fields.iter().find(|(key, _)| key.0 == meant).map(|&(_, value)| value)
            }
            _ => None,
        }
    }
}
