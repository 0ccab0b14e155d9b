//! Format 2 adds every seat's events, parties, players who join late, any creature's own state, whether a Watcher
//! can appear, and the night. The rest is the same as in format 1.

mod client;
mod extra_state;
mod header;
mod lantern_state;
mod legs;
mod modifier_state;
mod party_state;
pub mod rule_progress;
mod scorecard;
mod tick;
mod weaver_threads;
mod world;

pub use client::{Client, clients_from_v1};
pub use header::{SessionInfo, Welcome, info_from_v1, welcome_from_v1};
pub use tick::{Event, TickRecord, ticks_from_v1};
pub use world::{World, world_from_v1};
