//! A file's text, however it was encoded.

use std::io::Read;
use std::path::Path;

use serde::de::DeserializeOwned;

use super::Report;
use super::finding::Finding;
use super::locate::locate;
use super::reading::Reading;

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
        Reading::of(self)
    }

    /// Points findings about the data at their places in the text.
    pub fn report(&self, findings: Vec<Finding>) -> Report {
        Report::new(self, locate(&self.text, findings))
    }
}
