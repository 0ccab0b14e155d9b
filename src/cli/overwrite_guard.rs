//! Stops a command from overwriting its inputs or the user's files. Every output FILE is opened here.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use woodlands_core::fs::FileId;
use woodlands_core::level::{Pack, Plan};
use woodlands_core::parse::Source;
use woodlands_party::profile::Folders;

use super::Failure;
use super::output::{self, Output, is_dash};

/// How much of a file is read to tell whether it is a level.
const SNIFF_BYTES: u64 = 1 << 18;

/// It keeps paths and no open files, because Windows cannot replace a file that is open.
pub struct OverwriteGuard(Vec<Protected>);

struct Protected {
    path: PathBuf,
    /// Tells which file the path names. For `-`, an input's differs from an output's.
    identify: fn(&Path) -> FileId,
    /// For the error message.
    what: String,
}

impl OverwriteGuard {
    pub fn new() -> Self {
        let folders = Folders::find();
        let mut guard = Self(Vec::new());
        guard.protect_output(&folders.settings(), "where the game keeps your settings");
        guard.protect_output(&folders.progress(), "where the game keeps your progress");
        guard
    }

    /// Protects a file that the command reads.
    pub fn protect_input(&mut self, path: &Path, what: &str) {
        // Reading and writing one terminal loses nothing.
        if input_identity(path).is_file() {
            self.0.push(Protected { path: path.to_owned(), identify: input_identity, what: what.to_owned() });
        }
    }

    /// Protects a file that something else writes, such as another output of the command.
    pub fn protect_output(&mut self, path: &Path, what: &str) {
        self.0.push(Protected { path: path.to_owned(), identify: output::identity, what: what.to_owned() });
    }

    /// Opens an output for anything but a level.
    pub fn open(&self, path: &Path) -> Result<Output, Failure> {
        self.check_unprotected(path)?;
        if !is_dash(path) && holds_a_level(path) {
            return Err(refusal(path, "a level"));
        }
        Output::create(path)
    }

    /// Opens an output for a level, which may replace another.
    pub fn open_level(&self, path: &Path) -> Result<Output, Failure> {
        self.check_unprotected(path).and_then(|()| Output::create(path))
    }

    fn check_unprotected(&self, path: &Path) -> Result<(), Failure> {
        let identity = output::identity(path);
        let protected = self.0.iter().find(|it| (it.identify)(&it.path) == identity && !identity.is_null());
        protected.map_or(Ok(()), |it| Err(refusal(path, &it.what)))
    }
}

fn input_identity(path: &Path) -> FileId {
    if is_dash(path) { FileId::stdin() } else { FileId::of(path) }
}

fn refusal(path: &Path, what: &str) -> Failure {
    Failure::Usage(format!("{} is {what}, and would be overwritten; write to another file", output::name(path)))
}

fn holds_a_level(path: &Path) -> bool {
    let mut start = Vec::new();
    let mut read = || File::open(path)?.take(SNIFF_BYTES).read_to_end(&mut start);
    let is_read = path.is_file() && read().is_ok();
    is_read && (Plan::begins(&start) || Pack::is_in(&Source::new("", &encoding_rs::UTF_8.decode(&start).0)))
}

#[cfg(test)]
#[cfg(target_os = "linux")]
#[allow(clippy::unwrap_used, reason = "a test's fixtures may panic as the test does")]
mod tests {
    use super::*;

    #[test]
    fn a_protected_file_is_not_kept_open() {
        let file = tempfile::NamedTempFile::new().unwrap().into_temp_path();
        let mut guard = OverwriteGuard::new();
        guard.protect_input(&file, "an input");
        guard.protect_output(&file, "an output");
        assert!(guard.open(&file).is_err());
        let real = file.canonicalize().unwrap();
        let mut open = std::fs::read_dir("/proc/self/fd").unwrap().filter_map(|it| it.ok()?.path().read_link().ok());
        assert!(open.all(|path| path != real));
    }
}
