//! Why a session cannot be read or written.

use std::io;
use std::path::Path;

use woodlands_core::fs;
use woodlands_core::parse::printable;

/// What is wrong with a session file. Its `Display` names the file and the cause.
#[derive(Debug, thiserror::Error)]
#[error("{file}: {cause}")]
#[warn(missing_docs)]
pub struct SessionError {
    #[doc(hidden)]
    pub file: String,
    #[doc(hidden)]
    pub cause: SessionErrorKind,
}

#[derive(Debug, thiserror::Error)]
pub enum SessionErrorKind {
    #[error("{0}")]
    Io(#[source] io::Error),
    #[error("this is not a Woodlands session")]
    NotASession,
    #[error("this session has format {0}, newer than this game reads (format {newest}); update Woodlands to open it", newest = super::format::FORMAT)]
    NewerFormat(u32),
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
    #[error("its saved game cannot be restored: {}", printable(.0))]
    Keyframe(String),
    #[error(
        "it has too many players: the limit is {}",
        woodlands_core::parse::grouped(woodlands_game::protocol::MAX_PLAYERS)
    )]
    TooManyPlayers,
    #[error(
        "a guest recorded it, so it has only what they heard: it can be replayed and exported, but only the host's session can be played on or verified"
    )]
    GuestRecording,
    /// Why a friend's session cannot be raced or scored.
    #[error("{0}")]
    Refused(String),
}

impl From<io::Error> for SessionErrorKind {
    fn from(error: io::Error) -> Self {
        if fs::is_in_use(&error) { Self::InUse } else { Self::Io(error) }
    }
}

#[doc(hidden)]
impl SessionError {
    pub fn new(path: &Path, cause: impl Into<SessionErrorKind>) -> Self {
        Self { file: printable(&path.to_string_lossy()), cause: cause.into() }
    }
}
