//! What a host and its clients say to each other, and the connection that carries it.

mod command;
mod connection;
mod event;
mod knowledge;
mod message;
mod turnover;

pub use command::{Action, Command};
pub use connection::{ClientEnd, Connection, HostEnd};
pub use event::{Debuff, Ending, Entity, NetworkId, Outcome, Petals, PlayerId, Stance, SyncEvent, Vitals};
pub use knowledge::{Awareness, Creature, FlowerDrag, Knowledge, Me, Memory, MindControl, Notice, Replica, Snared};
pub use message::{Applied, Bye, Hello, Input, MOST_PLAYERS, Packet, Scenario, ToClient, ToHost, VERSION, Welcome};
pub use turnover::Turnover;
