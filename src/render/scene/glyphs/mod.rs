//! The glyph renderer, which works on any terminal.

pub mod creatures;
pub mod effects;
pub mod ground;
mod lighting;
mod sense_tells;
pub mod shrines;
mod tell_style;
pub mod tells;
pub mod tileset;
pub mod weather;
