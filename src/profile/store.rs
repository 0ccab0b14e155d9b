//! Keeping a value in a RON file of the user's.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::text::{Finding, Report, Source};

/// The default if there is no file yet.
pub fn read_or_default<T: DeserializeOwned + Default>(
    path: &Path,
    format: u32,
    check: impl FnOnce(&T) -> Vec<Finding>,
) -> Result<T, Report> {
    if !path.exists() {
        return Ok(T::default());
    }
    Source::open(path)?.reading().format(format).checked(check).map(|(value, _)| value)
}

/// Replaces a file in one step, so that a crash leaves the old one or the new one, never half.
pub fn write_ron(path: &Path, value: &impl Serialize) -> io::Result<()> {
    let style = ron::ser::PrettyConfig::new().struct_names(true).depth_limit(2);
    let text = ron::ser::to_string_pretty(value, style).map_err(io::Error::other)? + "\n";
    fs::create_dir_all(path.parent().unwrap_or(Path::new(".")))?;
    let draft = path.with_extension(format!("{}.draft", std::process::id()));
    let written =
        fs::File::create(&draft).and_then(|mut file| file.write_all(text.as_bytes()).and_then(|()| file.sync_all()));
    written.and_then(|()| fs::rename(&draft, path)).inspect_err(|_| drop(fs::remove_file(&draft)))
}
