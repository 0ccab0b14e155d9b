//! Recorded games: the file format, recording, reading and seeking. `docs/sessions.md` has the format.

mod block;
mod block_index;
mod block_types;
mod error;
mod event_playback;
mod file;
mod folder;
mod format;
mod guest_recorder;
mod highlights;
mod instant_replay;
mod recorder;
mod replay;
mod sink;

pub use block::HEADER_BYTES;
pub use block_index::BlockLocation;
pub use block_types::{GameEnd, KEYFRAME_EVERY, Keyframe, RULES, SessionInfo, TickRecord, TimelineMark};
pub use error::{SessionError, SessionErrorKind};
pub use file::Session;
pub use folder::SessionFolder;
pub use format::{FORMAT, Payload, event_as_json};
pub use guest_recorder::GuestRecorder;
pub use highlights::Highlights;
pub use instant_replay::InstantReplay;
pub use recorder::Recorder;
pub use replay::Replay;
pub use sink::SessionSink;
