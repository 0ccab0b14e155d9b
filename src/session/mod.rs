//! Recorded games: the file format, recording, reading and seeking. `docs/sessions.md` has the format.

mod block;
mod content;
mod error;
mod file;
mod folder;
mod index;
mod last_seconds;
mod recorder;
mod replay;
#[cfg(test)]
mod samples;

pub use content::{About, Keyframe, Mark, Tick};
pub use error::{Cause, SessionError};
pub use file::Session;
pub use folder::SessionFolder;
pub use last_seconds::LastSeconds;
pub use recorder::Recorder;
pub use replay::Replay;

/// The newest file format that this game reads, and the one that it writes.
pub const FORMAT: u32 = 1;

/// Goes up whenever the same commands could give other events than before. A session of other
/// rules still replays and resumes, but cannot be verified by running it again.
pub const RULES: u32 = 1;
