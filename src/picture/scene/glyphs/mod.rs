//! The glyph renderer, which works on any terminal.

pub mod charms;
pub mod creatures;
pub mod effects;
pub mod forest;
pub mod ground;
mod heed;
mod lighting;
pub mod tells;
mod threat;
pub mod weather;
