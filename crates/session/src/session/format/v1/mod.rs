//! Format 1, as it was released. No stored name, order or type here ever changes.

pub mod client;
pub mod header;
pub mod stats;
pub mod tick;
pub mod world;
