//! A folder of sessions: naming new ones, and finding old ones.

use std::cmp::Reverse;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use woodlands_core::fs;
use woodlands_core::sort;

use super::block::{self, PREAMBLE_BYTES};
use super::block_types::SessionInfo;
use super::error::{SessionError, SessionErrorKind};
use super::file::Session;

const EXTENSION: &str = "session";

#[derive(Clone, Debug)]
pub struct SessionFolder(pub PathBuf);

impl SessionFolder {
    /// Every session file, most recently modified first.
    pub fn paths(&self) -> Vec<PathBuf> {
        let mut paths: Vec<_> = self.files().collect();
        sort::by_key(&mut paths, |path| Reverse((path.metadata().and_then(|it| it.modified()).ok(), path.clone())));
        paths
    }

    fn files(&self) -> impl Iterator<Item = PathBuf> {
        fs::files_in(&self.0).filter(|path| path.extension().is_some_and(|end| end == EXTENSION))
    }

    /// The file of the session with this name, whether or not there is one.
    pub fn path_of(&self, name: &str) -> PathBuf {
        self.0.join(format!("{}.{EXTENSION}", name.strip_suffix(".session").unwrap_or(name)))
    }

    /// The newest game that can be resumed, of the last `among` sessions.
    pub fn newest_unfinished(&self, among: usize) -> Option<Session> {
        self.unfinished(among).next()
    }

    /// The games that can be resumed, of the last `among` sessions. The newest is first.
    pub fn unfinished(&self, among: usize) -> impl Iterator<Item = Session> {
        let sessions = move || self.paths().into_iter().take(among).filter_map(|path| Session::open(path).ok());
        // A copy may have the same time as its original, so all sessions are searched. That delays the title screen,
        // so it is done only for a file that cannot be appended to: no other is ever copied.
        let has_a_continuation = move |original: &Session| {
            let is_read_only = !original.can_append() || File::options().append(true).open(original.path()).is_err();
            is_read_only && sessions().any(|copy| copy.info().continues == Some(original.name()))
        };
        sessions().filter(move |session| {
            session.outcome().is_none() && session.info().guest.is_none() && !has_a_continuation(session)
        })
    }

    /// A new locked file, named after the game's start and level. It never replaces another.
    pub fn create(&self, info: &SessionInfo) -> Result<(File, PathBuf), SessionError> {
        let words = info.level.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let level: String = words.flat_map(|word| ["-", word]).flat_map(str::chars).take(32).collect();
        let stem = info.format_start_time(SessionInfo::TIME_IN_NAME) + level.to_lowercase().trim_end_matches('-');
        std::fs::create_dir_all(&self.0).map_err(|error| SessionError::new(&self.0, error))?;
        let mut path = self.path_of(&stem);
        for count in 2.. {
            match fs::open_exclusive(&path, File::options().write(true).create_new(true)) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                    path = self.path_of(&format!("{stem}-{count}"));
                }
                Err(error) => return Err(SessionError::new(&path, error)),
                Ok(file) => return Ok((file, path)),
            }
        }
        Err(SessionError::new(&path, SessionErrorKind::InUse))
    }

    /// Deletes a session unless some process is playing it. For a symbolic link, only the link is deleted.
    pub fn delete(&self, path: &Path) -> Result<(), SessionError> {
        let delete = || {
            if !path.metadata()?.is_file() {
                return Err(SessionErrorKind::NotASession);
            }
            let held = fs::open_exclusive(path, File::options().read(true))?;
            // Any listed file can be deleted, however damaged it is.
            if !begins_as_a_session(&held)? && self.files().all(|listed| listed != path) {
                return Err(SessionErrorKind::NotASession);
            }
            Ok(std::fs::remove_file(path)?)
        };
        delete().map_err(|cause| SessionError::new(path, cause))
    }
}

fn begins_as_a_session(file: &File) -> io::Result<bool> {
    let mut start = Vec::new();
    file.take(PREAMBLE_BYTES as u64).read_to_end(&mut start)?;
    Ok(matches!(block::read_preamble(&mut &start[..]), Ok(_) | Err(SessionErrorKind::NewerFormat(_))))
}
