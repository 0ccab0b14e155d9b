//! The temporary `.part` files of this process. They are listed, so that a signal can delete them.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

static PART_FILES: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// The path of a temporary file, which is deleted when this is dropped.
#[derive(Debug)]
pub struct PartFile(PathBuf);

impl PartFile {
    /// Makes a file with the default permissions. `tempfile` would make one that only its owner can read.
    pub fn create_in(folder: &Path) -> io::Result<(File, Self)> {
        Self::listed(|| name().make_in(folder, |path| File::create_new(path)))
    }

    /// Makes a file in the system's temporary folder, which only its owner can read.
    pub fn create_private() -> io::Result<(File, Self)> {
        Self::listed(|| name().tempfile())
    }

    fn listed(create: impl FnOnce() -> io::Result<tempfile::NamedTempFile>) -> io::Result<(File, Self)> {
        let mut paths = part_files();
        let (file, path) = create()?.keep()?;
        paths.push(path.clone());
        Ok((file, Self(path)))
    }

    /// Runs `work` on the file's path. A signal waits for it, so that it is never left half done.
    pub fn uninterrupted<T>(&self, work: impl FnOnce(&Path) -> T) -> T {
        let _paths = part_files();
        work(&self.0)
    }
}

impl Drop for PartFile {
    fn drop(&mut self) {
        let mut paths = part_files();
        // This fails if the file has been renamed.
        fs::remove_file(&self.0).ok();
        paths.retain(|path| *path != self.0);
    }
}

/// Deletes every unfinished file, and calls `exit`. No other thread can make or finish one meanwhile.
pub fn discard_part_files_and(exit: impl FnOnce()) {
    let paths = part_files();
    for path in paths.iter() {
        fs::remove_file(path).ok();
    }
    exit();
}

fn name() -> tempfile::Builder<'static, 'static> {
    let mut builder = tempfile::Builder::new();
    builder.prefix("woodlands-").suffix(".part");
    builder
}

fn part_files() -> MutexGuard<'static, Vec<PathBuf>> {
    PART_FILES.lock().unwrap_or_else(PoisonError::into_inner)
}
