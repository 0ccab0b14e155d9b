//! The only authority over a game: its seats, its server and its session.

mod authority;
mod clock;
mod inputs;
mod presence;
mod recording;
mod resuming;
mod seat;

pub use authority::Host;
pub use clock::take_due;
pub use recording::not_saved;
pub use resuming::{Continued, Verdict};
