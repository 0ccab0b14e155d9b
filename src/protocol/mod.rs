//! What server and client say to each other, and the channel that carries it.

mod channel;
mod command;
mod event;

pub use channel::Channel;
pub use command::{Action, Command};
pub use event::{
    Debuff, Ending, Entity, NetworkId, Outcome, Packet, Petals, PlayerId, Scenario, Stance, SyncEvent, Vitals, Welcome,
};
