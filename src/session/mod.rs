//! Recorded games: the file format, recording, reading and seeking. `docs/sessions.md` has the format.

mod block;
mod content;
mod error;
mod file;
mod folder;
mod guest;
mod index;
mod last_seconds;
mod record;
mod recorder;
mod replay;
#[cfg(test)]
mod samples;

pub use content::{About, KEYFRAME_EVERY, Keyframe, Mark, RULES, Tick};
pub use error::{Cause, SessionError};
pub use file::Session;
pub use folder::SessionFolder;
pub use guest::GuestRecorder;
pub use last_seconds::LastSeconds;
#[cfg(test)]
pub use record::{FORMAT, Payload};
pub use record::{decode, event_as_json};
pub use recorder::Recorder;
pub use replay::Replay;
