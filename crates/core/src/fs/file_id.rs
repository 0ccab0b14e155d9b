//! Tells whether two paths name the same file.

use std::fs;
use std::path::{Path, PathBuf};

use same_file::Handle;

/// The number of symbolic links that Linux follows.
const MAX_LINKS: usize = 40;

/// Equal for all paths to one file, whether or not the file exists yet.
#[derive(Debug, PartialEq, Eq)]
pub enum FileId {
    File(Handle),
    /// The resolved path of a pipe, a device or a missing file. Opening a pipe for a handle would block.
    Path(PathBuf),
}

impl FileId {
    pub fn of(path: &Path) -> Self {
        Self::from_handle_or_path(path.is_file().then(|| Handle::from_path(path).ok()).flatten(), path)
    }

    pub fn stdin() -> Self {
        Self::from_handle_or_path(Handle::stdin().ok(), Path::new("/dev/stdin"))
    }

    pub fn stdout() -> Self {
        Self::from_handle_or_path(Handle::stdout().ok(), Path::new("/dev/stdout"))
    }

    fn from_handle_or_path(handle: Option<Handle>, path: &Path) -> Self {
        let file = handle.filter(|handle| handle.as_file().metadata().is_ok_and(|it| it.is_file()));
        file.map_or_else(|| Self::Path(fold_case(resolve_links(path))), Self::File)
    }

    pub fn is_file(&self) -> bool {
        matches!(self, Self::File(_))
    }

    /// Whether it is `/dev/null`.
    pub fn is_null(&self) -> bool {
        matches!(self, Self::Path(path) if path == Path::new("/dev/null"))
    }
}

/// The usual file systems of Windows and macOS ignore case.
fn fold_case(path: PathBuf) -> PathBuf {
    if cfg!(any(windows, target_os = "macos")) { path.to_string_lossy().to_lowercase().into() } else { path }
}

/// Follows symbolic links. Unlike `canonicalize`, it works when the target does not exist yet.
pub fn resolve_links(path: &Path) -> PathBuf {
    link_chain(path).last().unwrap_or_else(|| path.to_owned())
}

/// Whether the path names an open file descriptor, as `/dev/stderr` and `/dev/fd/3` do.
pub(super) fn is_descriptor(path: &Path) -> bool {
    let holds_descriptors = |it: &Path| it == Path::new("/dev/fd") || it.starts_with("/proc") && it.ends_with("fd");
    link_chain(path).any(|link| link.parent().is_some_and(holds_descriptors))
}

/// The path itself, and then the target of each symbolic link in turn.
fn link_chain(path: &Path) -> impl Iterator<Item = PathBuf> {
    let follow = |link: &PathBuf| Some(in_real_folder(&link.parent()?.join(fs::read_link(link).ok()?)));
    std::iter::successors(Some(in_real_folder(path)), follow).take(MAX_LINKS)
}

fn in_real_folder(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let real = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    real().unwrap_or(path)
}
