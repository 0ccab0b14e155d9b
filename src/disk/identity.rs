//! Which file a path means, however it is spelt.

use std::fs;
use std::path::{Path, PathBuf};

use same_file::Handle;

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// Equal for all the names of one file, whether or not it is there yet.
#[derive(Debug, PartialEq, Eq)]
pub enum Identity {
    File(Handle),
    /// Where the links end: at a pipe, a device or nothing. Opening a pipe to ask would wait for its other end.
    Place(PathBuf),
}

impl Identity {
    pub fn of(path: &Path) -> Self {
        Self::or_place(path.is_file().then(|| Handle::from_path(path).ok()).flatten(), path)
    }

    pub fn stdin() -> Self {
        Self::or_place(Handle::stdin().ok(), Path::new("/dev/stdin"))
    }

    pub fn stdout() -> Self {
        Self::or_place(Handle::stdout().ok(), Path::new("/dev/stdout"))
    }

    fn or_place(handle: Option<Handle>, path: &Path) -> Self {
        let file = handle.filter(|handle| handle.as_file().metadata().is_ok_and(|it| it.is_file()));
        file.map_or_else(|| Self::Place(folded(destination(path))), Self::File)
    }

    pub fn is_file(&self) -> bool {
        matches!(self, Self::File(_))
    }

    /// Whether all that is written to it is thrown away.
    pub fn is_null(&self) -> bool {
        matches!(self, Self::Place(path) if path == Path::new("/dev/null"))
    }
}

/// The usual file systems of these two ignore case.
fn folded(path: PathBuf) -> PathBuf {
    if cfg!(any(windows, target_os = "macos")) { path.to_string_lossy().to_lowercase().into() } else { path }
}

/// Where a path's links end. Unlike `canonicalize`, it follows one whose file is not there yet.
pub(super) fn destination(path: &Path) -> PathBuf {
    links(path).last().unwrap_or_else(|| path.to_owned())
}

/// Whether it names something that this process was started with, as `/dev/stderr` and `/dev/fd/3` do.
pub(super) fn is_descriptor(path: &Path) -> bool {
    let holds_descriptors = |it: &Path| it == Path::new("/dev/fd") || it.starts_with("/proc") && it.ends_with("fd");
    links(path).any(|link| link.parent().is_some_and(holds_descriptors))
}

/// The path, and then each that it leads to.
fn links(path: &Path) -> impl Iterator<Item = PathBuf> {
    let follow = |link: &PathBuf| Some(in_real_folder(&link.parent()?.join(fs::read_link(link).ok()?)));
    std::iter::successors(Some(in_real_folder(path)), follow).take(MOST_LINKS)
}

fn in_real_folder(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let real = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    real().unwrap_or(path)
}
