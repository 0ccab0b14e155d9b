//! Format 2 has every seat's events, playing together, players who join late, any creature's own state,
//! whether a Watcher can come, and the night. The rest is format 1.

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
