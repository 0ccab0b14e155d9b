//! Runs games of Woodlands, for players or without a clock.
//!
//! This crate is a part of the game, and has no stable API. Programs use the `woodlands` crate.

pub mod host;
pub mod sim;
