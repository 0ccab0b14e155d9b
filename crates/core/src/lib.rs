//! The ground, content, levels and generator of Woodlands.
//!
//! This crate is a part of the game, and has no stable API. Programs use the `woodlands` crate.

pub mod common;
pub mod fs;
pub mod generate;
pub mod grid;
pub mod level;
pub mod parse;
pub mod sort;
