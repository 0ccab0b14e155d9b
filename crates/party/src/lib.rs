//! The lobby, network and player profile of Woodlands.
//!
//! This crate is a part of the game, and has no stable API. Programs use the `woodlands` crate.

pub mod net;
pub mod party;
pub mod profile;
