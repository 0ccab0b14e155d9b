//! Writes a whole file atomically: to a temporary file beside it, which is then renamed over it.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Seek};
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, TempPath};

use super::file_id::{is_descriptor, resolve_links};
use super::lock::open_exclusive;

/// A file that is being written. Any old file at its path is unchanged until `finish` is called.
#[derive(Debug)]
pub struct AtomicFile {
    file: File,
    /// None for a pipe or a device, which is written directly.
    replacement: Option<Replacement>,
}

#[derive(Debug)]
struct Replacement {
    temp_path: TempPath,
    target: PathBuf,
    /// The old file, kept locked so that no game is resumed from it in the meantime.
    old: Option<File>,
    /// Whether the old file is overwritten in place instead of replaced by a rename.
    overwrites_in_place: bool,
}

impl AtomicFile {
    /// Follows links. Refuses a file that may not be written, or that another Woodlands is writing.
    pub fn create(path: &Path) -> io::Result<Self> {
        let names_a_folder = path.to_string_lossy().ends_with(std::path::is_separator);
        if names_a_folder || is_descriptor(path) || fs::metadata(path).is_ok_and(|it| !it.is_file()) {
            return Ok(Self { file: File::options().append(true).open(path)?, replacement: None });
        }
        let target = resolve_links(path);
        let old = match open_exclusive(&target, File::options().write(true)) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            old => Some(old?),
        };
        let (temp_path, overwrites_in_place) = match (temp_file_in(target.parent().unwrap_or(&target)), &old) {
            // A file can be writable even though its folder is not.
            (Err(error), Some(_)) if error.kind() == ErrorKind::PermissionDenied => (NamedTempFile::new()?, true),
            (temp_path, _) => (temp_path?, false),
        };
        let (file, temp_path) = temp_path.into_parts();
        if let Some(old) = old.as_ref().filter(|_| !overwrites_in_place) {
            copy_owner_and_permissions(&file, &old.metadata()?);
        }
        Ok(Self { file, replacement: Some(Replacement { temp_path, target, old, overwrites_in_place }) })
    }

    /// Makes the file's hard links show the new content too. A rename would leave them with the old content.
    pub fn keeping_hard_links(mut self) -> Self {
        if let Some(replacement) = &mut self.replacement {
            replacement.overwrites_in_place |=
                replacement.old.as_ref().and_then(|old| old.metadata().ok()).is_some_and(|old| has_hard_links(&old));
        }
        self
    }

    pub fn file(&self) -> &File {
        &self.file
    }

    /// Moves what was written to the target path. Dropping without calling this discards it.
    pub fn finish(self) -> io::Result<()> {
        let Some(Replacement { temp_path, target, old, overwrites_in_place }) = self.replacement else {
            return Ok(());
        };
        let Some(old) = old else { return Ok(temp_path.persist(target)?) };
        if overwrites_in_place {
            return overwrite_in_place(old, self.file);
        }
        // Without this, a power cut could lose both the old content and the new.
        self.file.sync_all()?;
        // Windows cannot replace a file that is open.
        let old = cfg!(not(windows)).then_some(old);
        match (temp_path.persist(target), old) {
            // A file that is mounted by itself, as in a container, cannot be replaced.
            (Err(failed), Some(old)) if failed.error.kind() == ErrorKind::ResourceBusy => {
                overwrite_in_place(old, self.file)
            }
            (renamed, _) => Ok(renamed?),
        }
    }
}

fn temp_file_in(folder: &Path) -> io::Result<NamedTempFile> {
    // Use the default permissions. `tempfile` would make a file that only its owner can read.
    tempfile::Builder::new().prefix("woodlands-").suffix(".part").make_in(folder, |path| File::create_new(path))
}

/// Grows the file before it overwrites any of it, so that a full disk leaves it as it was.
fn overwrite_in_place(mut old: File, mut new: File) -> io::Result<()> {
    let old_length = old.metadata()?.len();
    let new_length = new.metadata()?.len();
    old.seek(io::SeekFrom::Start(old_length))?;
    new.seek(io::SeekFrom::Start(old_length))?;
    if let Err(error) = io::copy(&mut new, &mut old) {
        return old.set_len(old_length).and(Err(error));
    }
    old.rewind()?;
    new.rewind()?;
    io::copy(&mut new, &mut old)?;
    old.set_len(new_length)?;
    old.sync_all()
}

/// Errors are ignored, because some file systems have neither owners nor permissions.
fn copy_owner_and_permissions(file: &File, old: &Metadata) {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        fchown(file, Some(old.uid()), Some(old.gid())).ok();
    }
    file.set_permissions(old.permissions()).ok();
}

#[cfg(unix)]
fn has_hard_links(file: &Metadata) -> bool {
    std::os::unix::fs::MetadataExt::nlink(file) > 1
}

#[cfg(not(unix))]
fn has_hard_links(_: &Metadata) -> bool {
    false
}
