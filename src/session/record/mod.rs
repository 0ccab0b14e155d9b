//! What each format stores. No live type is written as it is, so any can be renamed or split.

mod payload;
mod stored;
pub mod v1;
pub mod v2;

pub use payload::{FORMAT, Payload, event_as_json};
