//! The messages between a host and its clients, and the connection that carries them.

mod command;
mod connection;
mod creature_numbers;
mod event;
mod game_result;
mod id;
mod journal;
mod lantern_state;
mod legs;
mod list_changes;
mod message;
mod modifier_state;
mod notice;
mod party_state;
mod player_knowledge;
mod prop_state;
mod rival;
mod scorecard;
mod validation;

pub use command::{Action, Command, SeatCommand};
pub use connection::{ClientEnd, Connection, HostEnd};
pub use event::{Debuff, Ending, Entity, Outcome, Petals, Stance, SyncEvent, Vitals};
pub use game_result::{GameId, GameInfo, GameResult, Played, RoadPosition};
pub use id::{NetworkId, PlayerId};
pub use journal::{Journal, LogEntry};
pub use lantern_state::{Buyer, FlameState, LampState, Lights, MAX_LAMPS, MAX_WARES, PurchaseError, ShopEntry, Ware};
pub use legs::{LegInfo, LegProgress};
pub use list_changes::ListChanges;
pub use message::{Applied, Bye, Hello, Input, MAX_PLAYERS, Packet, Scenario, ToClient, ToHost, VERSION, Welcome};
pub use modifier_state::{ModifierState, Throw};
pub use notice::Notice;
pub use party_state::{
    Assist, CHAT_HISTORY, ChatLine, Friend, FriendUpdate, MAX_CHAT_CHARS, MAX_NAME_CHARS, MAX_PARTY_SIZE, PartyEvent,
    PartyState, PlayerStatus, PlayerSummary, PointMarker, Status, sanitize_text,
};
pub use player_knowledge::{
    Creature, FlowerDrag, Knowledge, KnownState, Me, Memory, MindControl, Replica, Snared, Threads,
};
pub use prop_state::{Belongings, PlacedSound, PropInfo, Question, RECENT_SOUNDS, SeenProp, Story};
pub use rival::{FireVisit, MAX_RIVALS, Rival};
pub use scorecard::{OtherHarm, ScorePart, Scorecard};
