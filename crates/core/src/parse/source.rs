//! Loads a file's text from UTF-8 or UTF-16.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::finding::{Finding, SpannedFinding};
use super::report::{Report, TextStart};

/// A named piece of RON.
#[derive(Clone, Debug)]
pub struct Source {
    name: String,
    pub(super) text: String,
    /// Where the text begins, if it is only a part of its file.
    pub(super) start: TextStart,
}

impl Source {
    /// The largest file that is read, in bytes.
    pub const MAX_BYTES: usize = 16 << 20;

    pub fn new(name: &str, text: &str) -> Self {
        let text = text.trim_start_matches('\u{feff}');
        let spaces = ['\u{a0}', '\u{2007}', '\u{202f}'];
        let mut text = if text.is_ascii() { text.to_owned() } else { text.replace(spaces, " ") };
        if !text.contains('\n') {
            text = text.replace('\r', "\n");
        }
        Self { name: name.to_owned(), text, start: TextStart::default() }
    }

    /// A part of this file.
    pub(super) fn part(&self, text: &str, start: TextStart) -> Self {
        Self { name: self.name.clone(), text: text.to_owned(), start }
    }

    /// Opens a file, or standard input for `-`.
    pub fn open(path: &Path) -> Result<Self, Report> {
        let is_stdin = path == Path::new("-");
        let name = if is_stdin { "<stdin>".into() } else { path.to_string_lossy() };
        let mut bytes = Vec::new();
        let mut fill = |from: &mut dyn Read| from.take(Self::MAX_BYTES as u64 + 1).read_to_end(&mut bytes);
        let read =
            if is_stdin { fill(&mut io::stdin()) } else { File::open(path).and_then(|mut file| fill(&mut file)) };
        read.map_err(|error| Report::about(&name, &format!("cannot read it: {error}")))?;
        Self::decode(&name, &bytes)
    }

    /// Takes UTF-8, or UTF-16 with its byte-order mark.
    pub fn decode(name: &str, bytes: &[u8]) -> Result<Self, Report> {
        if bytes.len() > Self::MAX_BYTES {
            return Err(Report::about(name, "the file is too large: the limit is 16 MiB"));
        }
        let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(bytes);
        let source = Self::new(name, &text);
        if is_malformed && encoding == encoding_rs::UTF_8 {
            let at = source.text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
            let finding = Finding::error(at..at + 3, "this character is not UTF-8").fix("save the file as UTF-8");
            return Err(source.to_report(vec![finding]));
        }
        Ok(source)
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub(super) fn to_report(&self, findings: Vec<SpannedFinding>) -> Report {
        Report::new(&self.name, &self.text, findings).counted_from(self.start)
    }
}
