//! Why a session cannot be read or written.

use std::io;
use std::path::Path;

use crate::disk;
use crate::text::printable;

/// What is wrong with a session file. Its `Display` names the file and the cause.
#[derive(Debug, thiserror::Error)]
#[error("{file}: {cause}")]
pub struct SessionError {
    pub(crate) file: String,
    pub(crate) cause: Cause,
}

#[derive(Debug, thiserror::Error)]
pub enum Cause {
    #[error("{0}")]
    Io(#[source] io::Error),
    #[error("this is not a Woodlands session")]
    NotASession,
    #[error("this session has format {0}, newer than this game reads (format {newest}); update Woodlands to open it", newest = super::record::FORMAT)]
    Newer(u32),
    #[error("the file is damaged or cut short before its first tick")]
    NoBeginning,
    #[error("it holds no tick, and a session needs at least one")]
    Empty,
    #[error("the block at byte {offset} cannot be read: {}", printable(.why))]
    Unreadable { offset: u64, why: String },
    #[error("another Woodlands is playing this session")]
    InUse,
    #[error("its level cannot be played: {}", printable(.0))]
    Level(String),
    #[error("it has too many players: the limit is {}", crate::text::grouped(crate::protocol::MOST_PLAYERS))]
    Crowded,
    #[error(
        "a guest recorded it, so it has only what they heard: it can be replayed and exported, but only the host's session can be played on or verified"
    )]
    OfAGuest,
}

impl From<io::Error> for Cause {
    fn from(error: io::Error) -> Self {
        if disk::is_in_use(&error) { Self::InUse } else { Self::Io(error) }
    }
}

impl SessionError {
    pub(crate) fn new(path: &Path, cause: impl Into<Cause>) -> Self {
        Self { file: printable(&path.to_string_lossy()), cause: cause.into() }
    }
}
