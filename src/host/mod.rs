//! The host, which is the only authority over a game. It owns the seats, the server and the recording.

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
