//! The glyph picture, for any terminal.

pub mod creatures;
pub mod effects;
pub mod forest;
pub mod ground;
mod lighting;
pub mod tells;
