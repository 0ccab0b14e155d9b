//! The systems that run only in a party game.

mod decide_outcome;
mod party_commands;
mod pointing;
mod revive;
mod sync_party;

pub use decide_outcome::DecideOutcome;
pub use party_commands::ApplyPartyCommands;
pub use pointing::MarkPointedSpots;
pub use revive::{RespawnAtCampfire, Revive};
pub use sync_party::SyncParty;
