//! Listening and joining, over SSH. Nothing here runs, and no socket opens, until someone hosts or joins.

mod allowance;
mod attending;
mod code;
mod dial;
mod door;
mod doorman;
mod error;
mod host_key;
mod invite;
mod porch;
mod relay;
#[cfg(test)]
mod tests;
mod visitor;
mod wire;

pub use allowance::Allowance;
pub use attending::Caller;
pub use dial::{Call, dial};
pub use door::Door;
pub use error::NetError;
pub use invite::{Invite, USUAL_PORT};
pub use visitor::{FarScreen, Typed, Visitor};
