//! Reads and writes the user's RON files. A file is never left half written.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;
use woodlands_core::fs::AtomicFile;
use woodlands_core::parse::{Finding, Report, Source};

/// The file's text, which is empty if the file does not exist.
pub fn open(path: &Path) -> Result<Source, Report> {
    if path.exists() { Source::open(path) } else { Ok(Source::new(&path.to_string_lossy(), "")) }
}

/// Parses a file. A file with only blanks and comments gives the default value.
pub fn read_or_default<T: DeserializeOwned + Default>(
    source: &Source,
    format: u32,
    check: impl FnOnce(&T) -> Vec<Finding>,
) -> Result<T, Report> {
    if source.is_blank() {
        return Ok(T::default());
    }
    source.reading().format(format).checked(check).map(|(value, _)| value)
}

pub fn to_ron(value: &impl Serialize) -> Result<Source, String> {
    let style = ron::ser::PrettyConfig::new().struct_names(true).depth_limit(2).new_line("\n");
    let text = ron::ser::to_string_pretty(value, style).map_err(|error| error.to_string())?;
    Ok(Source::new("", &(text + "\n")))
}

/// The error names the file.
pub fn write(path: &Path, source: &Source) -> Result<(), String> {
    let write = || {
        make_folder_of(path)?;
        let draft = AtomicFile::create(path)?.keeping_hard_links();
        draft.file().write_all(source.text().as_bytes())?;
        draft.finish()
    };
    write().map_err(|error| format!("{error} ({})", path.display()))
}

pub fn make_folder_of(path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)
}

/// The error for a file that is not overwritten because it could not be read.
pub fn unreadable_message(path: &Path) -> String {
    format!("{} has errors, and is left as it is", path.display())
}
