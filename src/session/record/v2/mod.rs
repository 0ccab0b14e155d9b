//! Format 2 adds every seat's events, parties, players who join late, any creature's own state, whether a Watcher
//! can appear, and the night. The rest is the same as in format 1.

mod client;
mod header;
mod light;
mod party;
mod road;
mod scorecard;
mod thread;
mod tick;
mod tokens;
mod world;

pub use client::{Client, clients_from_v1};
pub use header::{About, Welcome, about_from_v1, welcome_from_v1};
pub use tick::{Event, Tick, ticks_from_v1};
pub use world::{World, world_from_v1};
