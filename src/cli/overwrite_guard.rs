//! Stops a command from overwriting its inputs or the user's files. Every output FILE is opened here.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::Failure;
use super::output::{self, Output, is_dash};
use crate::fs::FileId;
use crate::level::Plan;
use crate::profile::Folders;

/// How much of a file is read to tell whether it is a level.
const SNIFF_BYTES: u64 = 1 << 18;

/// The protected files, each with a description for the error message.
pub struct OverwriteGuard(Vec<(FileId, String)>);

impl OverwriteGuard {
    pub fn new() -> Self {
        let folders = Folders::find();
        let own = [(folders.settings(), "your settings"), (folders.progress(), "your progress")];
        Self(own.map(|(path, what)| (FileId::of(&path), format!("where the game keeps {what}"))).into())
    }

    /// Protects a file that the command reads.
    pub fn protect_input(&mut self, path: &Path, what: &str) {
        let identity = if is_dash(path) { FileId::stdin() } else { FileId::of(path) };
        // Reading and writing one terminal loses nothing.
        if identity.is_file() {
            self.0.push((identity, what.to_owned()));
        }
    }

    /// Protects a file that the command has already opened for another output.
    pub fn protect_output(&mut self, path: &Path, what: &str) {
        self.0.push((output::identity(path), what.to_owned()));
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
        let spared = self.0.iter().find(|(spared, _)| *spared == identity && !identity.is_null());
        spared.map_or(Ok(()), |(_, what)| Err(refusal(path, what)))
    }
}

fn refusal(path: &Path, what: &str) -> Failure {
    Failure::Usage(format!("{} is {what}, and would be overwritten; write to another file", output::name(path)))
}

fn holds_a_level(path: &Path) -> bool {
    let mut start = Vec::new();
    let mut read = || File::open(path)?.take(SNIFF_BYTES).read_to_end(&mut start);
    path.is_file() && read().is_ok() && Plan::begins(&start)
}
