//! The only authority over a game: its seats, its server and its session.

mod authority;
mod recording;
mod resuming;
mod seat;

pub use authority::Host;
pub use resuming::{Continued, Verdict};
