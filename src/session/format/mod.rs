//! The stored types of each session format. They are frozen, so that the live types can be renamed or split.

mod convert;
mod level;
mod limited_decode;
mod payload;
mod tuning;
pub mod v1;
pub mod v2;

pub use limited_decode::{MAX_DECODED_BYTES, decode};
pub use payload::{FORMAT, Payload, event_as_json};
