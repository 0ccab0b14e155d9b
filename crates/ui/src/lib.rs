//! The screens, terminal and level editor of Woodlands.
//!
//! This crate is a part of the game, and has no stable API. Programs use the `woodlands` crate.

mod edit;
pub mod ui;
