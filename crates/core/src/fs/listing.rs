//! Lists the user's own files in a folder.

use std::fs;
use std::path::{Path, PathBuf};

/// The prefixes of the lock, swap and metadata files that editors and operating systems leave behind.
const LEFT_BY_PROGRAMS: [&str; 2] = [".", "~$"];

/// The files and the links to files. Reading anything else, such as a named pipe, might never end.
pub fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let is_own = |entry: &fs::DirEntry| {
        !LEFT_BY_PROGRAMS.iter().any(|start| entry.file_name().as_encoded_bytes().starts_with(start.as_bytes()))
    };
    fs::read_dir(folder).into_iter().flatten().flatten().filter(is_own).map(|it| it.path()).filter(|it| it.is_file())
}
