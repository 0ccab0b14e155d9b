//! Keeps a copy of unsaved work in the user's own folder, so that it outlives a crash.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use woodlands_core::fs::{is_in_use, open_exclusive};

use super::document::Version;
use super::level_file::write;
use super::worker::Worker;

/// The first line of a copy is this and the checksum of the file that the work began from.
const HEADER: &str = "// Unsaved work on a file with the checksum ";

pub struct Recovery {
    path: PathBuf,
    writer: Worker<io::Result<()>>,
    /// Keeps a second editor from overwriting the copy.
    _lock: Option<File>,
}

impl Recovery {
    /// Fails only if another editor has the same level open.
    pub fn open(folder: &Path, level: &Path) -> io::Result<Self> {
        let whole_path = woodlands_core::fs::resolve_links(level);
        let path = folder.join(format!("{:08x}.ron", crc32fast::hash(whole_path.as_os_str().as_encoded_bytes())));
        let lock = fs::create_dir_all(folder)
            .and_then(|()| open_exclusive(&path.with_extension("lock"), File::options().write(true).create(true)));
        match lock {
            Err(error) if is_in_use(&error) => Err(error),
            lock => Ok(Self { path, writer: Worker::start(), _lock: lock.ok() }),
        }
    }

    /// The work that was left unsaved, and the checksum of the file that it began from.
    pub fn read(&self) -> Option<(String, u32)> {
        let copy = fs::read_to_string(&self.path).ok()?;
        let (checksum, text) = copy.strip_prefix(HEADER)?.split_once('\n')?;
        Some((text.to_owned(), checksum.parse().ok()?))
    }

    pub fn keep(&mut self, version: Version, checksum: u32) {
        let path = self.path.clone();
        self.writer.run(move || write(&path, format!("{HEADER}{checksum}\n{version}").as_bytes()));
    }

    pub fn discard(&mut self) {
        let path = self.path.clone();
        self.writer.run(move || if path.exists() { fs::remove_file(path) } else { Ok(()) });
    }

    pub fn take_error(&mut self) -> Option<io::Error> {
        self.writer.take()?.err()
    }
}

impl Drop for Recovery {
    fn drop(&mut self) {
        self.writer.finish();
    }
}
