//! Edits the text of a level of Woodlands. The editor's screen is in `woodlands-ui`.
//!
//! This crate is a part of the game, and has no stable API. Programs use the `woodlands` crate.

pub mod edit;
