//! A folder of sessions: naming new ones, and finding old ones.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::content::About;
use super::error::{Cause, SessionError};
use super::file::Session;
use super::recorder::lock;

const EXTENSION: &str = "session";

#[derive(Clone, Debug)]
pub struct SessionFolder(pub PathBuf);

impl SessionFolder {
    /// Every session file, the most lately written first.
    pub fn paths(&self) -> Vec<PathBuf> {
        let files = fs::read_dir(&self.0).into_iter().flatten().flatten().map(|entry| entry.path());
        let mut paths: Vec<_> =
            files.filter(|path| path.extension().is_some_and(|end| end == EXTENSION) && path.is_file()).collect();
        paths.sort_by_cached_key(|path| Reverse((path.metadata().and_then(|it| it.modified()).ok(), path.clone())));
        paths
    }

    /// The file of the session with this name, whether or not there is one.
    pub fn path_of(&self, name: &str) -> PathBuf {
        self.0.join(format!("{}.{EXTENSION}", name.strip_suffix(".session").unwrap_or(name)))
    }

    /// The newest game that can be played on, of the last `among`.
    pub fn newest_unfinished(&self, among: usize) -> Option<Session> {
        let sessions = || self.paths().into_iter().take(among).filter_map(|path| Session::open(path).ok());
        // A copy may bear the same time as its original, so all are looked at. The title's first frame
        // waits for this, and only a file that cannot be added to is ever copied.
        let is_carried_on = |original: &Session| {
            let is_stuck = !original.can_grow() || File::options().append(true).open(original.path()).is_err();
            is_stuck && sessions().any(|copy| copy.about().continues == Some(original.name()))
        };
        sessions().find(|session| session.outcome().is_none() && !is_carried_on(session))
    }

    /// A new locked file, named after the game's start and level. It never replaces another.
    pub fn create(&self, about: &About) -> Result<(File, PathBuf), SessionError> {
        let words = about.level.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let level: String = words.flat_map(|word| ["-", word]).flat_map(str::chars).take(32).collect();
        let stem = about.started_as("%Y-%m-%d-%H%M%S") + level.to_lowercase().trim_end_matches('-');
        fs::create_dir_all(&self.0).map_err(|error| SessionError::new(&self.0, error))?;
        let mut path = self.path_of(&stem);
        for count in 2.. {
            match File::create_new(&path) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                    path = self.path_of(&format!("{stem}-{count}"));
                }
                created => return locked(&path, created).map(|file| (file, path)),
            }
        }
        Err(SessionError::new(&path, Cause::InUse))
    }

    /// An empty locked file where the user asks for one, unless a game is being recorded there.
    pub fn create_at(path: &Path) -> Result<File, SessionError> {
        let file = locked(path, File::options().write(true).create(true).truncate(false).open(path))?;
        if file.metadata().is_ok_and(|it| it.is_file()) {
            file.set_len(0).map_err(|error| SessionError::new(path, error))?;
        }
        Ok(file)
    }
}

fn locked(path: &Path, file: io::Result<File>) -> Result<File, SessionError> {
    file.map_err(Cause::from)
        .and_then(|file| lock(&file).map(|()| file))
        .map_err(|cause| SessionError::new(path, cause))
}
