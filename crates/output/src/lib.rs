//! The pictures, sound and exports of Woodlands.
//!
//! This crate is a part of the game, and has no stable API. Programs use the `woodlands` crate.

pub mod audio;
pub mod export;
pub mod painter;
pub mod render;
