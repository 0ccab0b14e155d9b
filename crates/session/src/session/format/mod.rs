//! The stored types of each session format. They are frozen, so that the live types can be renamed or split.

mod convert;
mod level;
mod own_content;
mod payload;
mod tuning;
pub mod v1;
pub mod v2;
pub mod v3;

pub use payload::{FORMAT, MAX_DECODED_BYTES, Payload, could_hold, event_as_json};
