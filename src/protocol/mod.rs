//! The messages between a host and its clients, and the connection that carries them.

mod command;
mod connection;
mod event;
mod id;
mod knowledge;
mod light;
mod message;
mod party;
mod road;
mod scorecard;
mod sense;
mod tokens;
mod turnover;

pub use command::{Action, Command, SeatCommand};
pub use connection::{ClientEnd, Connection, HostEnd};
pub use event::{Debuff, Ending, Entity, Outcome, Petals, Stance, SyncEvent, Vitals};
pub use id::{NetworkId, PlayerId};
pub use knowledge::{
    Awareness, Creature, FlowerDrag, Knowledge, Me, Memory, MindControl, Notice, Replica, Snared, Threads,
};
pub use light::{Customer, FlameNews, LampNews, Lights, Listing, MOST_LAMPS, MOST_WARES, Snag, Ware};
pub use message::{Applied, Bye, Hello, Input, MOST_PLAYERS, Packet, Scenario, ToClient, ToHost, VERSION, Welcome};
pub use party::{
    Aid, Company, Deeds, Friend, FriendNews, LARGEST_PARTY, LINES_KEPT, LONGEST_LINE, LONGEST_NAME, Lot, Pointing,
    Remark, Status, Tiding, tidied,
};
pub use road::{Chart, Road};
pub use scorecard::{Merit, Scorecard};
pub use tokens::{Throw, Tokens};
pub use turnover::Turnover;
