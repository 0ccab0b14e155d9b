//! Writes a whole file atomically: to a temporary file beside it, which is then renamed over it.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Seek};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::file_id::{is_descriptor, resolve_links};
use super::lock::{is_sharing_violation, open_exclusive};
use super::part_file::PartFile;

/// The pauses before a refused rename is tried again. A virus scanner holds a file only for a moment.
const RETRY_MILLIS: [u64; 4] = [0, 10, 40, 150];

/// A file that is being written. Any old file at its path is unchanged until `finish` is called.
#[derive(Debug)]
pub struct AtomicFile {
    file: File,
    /// None for a pipe or a device, which is written directly.
    replacement: Option<Replacement>,
}

#[derive(Debug)]
struct Replacement {
    part: PartFile,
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
        let beside = PartFile::create_in(target.parent().unwrap_or(&target));
        // A file can be writable even though its folder is not.
        let overwrites_in_place =
            old.is_some() && beside.as_ref().is_err_and(|error| error.kind() == ErrorKind::PermissionDenied);
        let (file, part) = if overwrites_in_place { PartFile::create_private()? } else { beside? };
        if let Some(old) = old.as_ref().filter(|_| !overwrites_in_place) {
            copy_owner_and_permissions(&file, &old.metadata()?);
        }
        Ok(Self { file, replacement: Some(Replacement { part, target, old, overwrites_in_place }) })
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
        self.finish_by(&mut |from, to| fs::rename(from, to))
    }

    fn finish_by(self, rename: &mut dyn FnMut(&Path, &Path) -> io::Result<()>) -> io::Result<()> {
        let Some(Replacement { part, target, mut old, overwrites_in_place }) = self.replacement else {
            return Ok(());
        };
        if let Some(old) = old.take_if(|_| overwrites_in_place) {
            return part.uninterrupted(|_| overwrite_in_place(old, self.file));
        }
        if old.is_some() {
            // Without this, a power cut could lose both the old content and the new.
            self.file.sync_all()?;
        }
        let mut rename = || part.uninterrupted(|path| rename(path, &target));
        let mut renamed = rename();
        for millis in RETRY_MILLIS {
            if renamed.as_ref().is_err_and(is_held_open) {
                // The handle that is in the way may be our own.
                old = None;
                std::thread::sleep(Duration::from_millis(millis));
                renamed = rename();
            }
        }
        match renamed {
            // A file that stays open on Windows cannot be replaced. Nor can one that is mounted by itself.
            Err(error) if (is_held_open(&error) || error.kind() == ErrorKind::ResourceBusy) && target.is_file() => {
                let old = old.map_or_else(|| open_exclusive(&target, File::options().write(true)), Ok)?;
                part.uninterrupted(|_| overwrite_in_place(old, self.file))
            }
            renamed => renamed,
        }
    }
}

/// Whether this is how Windows refuses to replace a file that some program has open.
fn is_held_open(error: &io::Error) -> bool {
    error.kind() == ErrorKind::PermissionDenied || is_sharing_violation(error)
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

#[cfg(test)]
#[allow(clippy::unwrap_used, reason = "a test's fixtures may panic as the test does")]
mod tests {
    use std::io::Write;

    use super::*;

    /// Replaces a file on a system that refuses a rename while `refusal` gives an error. Returns the result, what the
    /// file then holds, and whether it was renamed.
    fn replace(mut refusal: impl FnMut(&Path) -> Option<ErrorKind>) -> (bool, String, bool) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("progress.ron");
        fs::write(&path, "the old text").unwrap();
        let draft = AtomicFile::create(&path).unwrap();
        draft.file().write_all(b"new").unwrap();
        let mut is_renamed = false;
        let finished = draft.finish_by(&mut |from, to| match refusal(to) {
            Some(kind) => Err(kind.into()),
            None => fs::rename(from, to).inspect(|()| is_renamed = true),
        });
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
        (finished.is_ok(), fs::read_to_string(path).unwrap(), is_renamed)
    }

    #[test]
    fn our_own_handle_does_not_keep_a_file_from_being_replaced() {
        let while_open = |path: &Path| {
            open_exclusive(path, File::options().write(true)).is_err().then_some(ErrorKind::PermissionDenied)
        };
        assert_eq!(replace(while_open), (true, "new".to_owned(), true));
    }

    #[test]
    fn a_file_that_another_program_holds_for_a_moment_is_replaced() {
        let mut refusals = [ErrorKind::PermissionDenied; 3].into_iter();
        assert_eq!(replace(|_| refusals.next()), (true, "new".to_owned(), true));
    }

    #[test]
    fn a_file_that_can_never_be_replaced_is_overwritten() {
        for kind in [ErrorKind::PermissionDenied, ErrorKind::ResourceBusy] {
            assert_eq!(replace(|_| Some(kind)), (true, "new".to_owned(), false));
        }
    }

    #[test]
    fn any_other_failure_leaves_the_old_file() {
        assert_eq!(replace(|_| Some(ErrorKind::StorageFull)), (false, "the old text".to_owned(), false));
    }
}
