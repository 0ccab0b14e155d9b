//! The server, client and bots of Woodlands.
//!
//! This crate is a part of the game, and has no stable API. Programs use the `woodlands` crate.

pub mod bots;
pub mod client;
pub mod protocol;
pub mod server;
