//! Reading and replacing the user's files, so that none is ever left half written.

use std::fs::{self, File};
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

pub fn write_ron(path: &Path, value: &impl Serialize) -> io::Result<()> {
    let style = ron::ser::PrettyConfig::new().struct_names(true).depth_limit(2);
    let text = ron::ser::to_string_pretty(value, style).map_err(io::Error::other)? + "\n";
    fs::create_dir_all(path.parent().unwrap_or(Path::new(".")))?;
    replace(path, |file| file.write_all(text.as_bytes()))
}

/// Writes beside a file and then takes its place, so that a failure leaves it as it was.
pub fn replace<E: From<io::Error>>(path: &Path, write: impl FnOnce(&mut File) -> Result<(), E>) -> Result<(), E> {
    // Through a link, to its file.
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let old = fs::metadata(&path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A device or a named pipe must not be replaced.
        return write(&mut File::create(&path)?);
    }
    let mut draft = tempfile::Builder::new()
        .prefix("woodlands-")
        .suffix(".part")
        .make_in(path.parent().unwrap_or(&path), |draft| File::create_new(draft))?;
    if let Some(old) = old {
        // Renaming would replace even a file that may not be written.
        File::options().append(true).open(&path)?;
        draft.as_file().set_permissions(old.permissions())?;
    }
    write(draft.as_file_mut())?;
    draft.as_file().sync_all()?;
    Ok(draft.persist(&path).map(drop).map_err(|failed| failed.error)?)
}
