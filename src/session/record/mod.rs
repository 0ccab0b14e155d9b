//! The stored types of each session format. They are frozen, so that the live types can be renamed or split.

mod metered;
mod payload;
mod stored;
pub mod v1;
pub mod v2;

pub use metered::{MOST_DECODED, decode};
pub use payload::{FORMAT, Payload, event_as_json};
