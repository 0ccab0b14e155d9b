//! The systems that run only in a party game.

mod attendance;
mod pointing;
mod reckoning;
mod succour;
mod sync;

pub use attendance::Attend;
pub use pointing::PointOut;
pub use reckoning::Reckon;
pub use succour::{Rekindle, Succour};
pub use sync::TellOfParty;
