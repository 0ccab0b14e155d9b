//! A party: friends who stay together from game to game. It runs the lobby and starts each game, and uses no sockets.

mod bot_seat;
mod chat;
mod game;
mod game_choice;
mod identity;
mod kept_results;
mod lobby;
mod member;
mod message;
mod newcomer;
mod pause;
mod ready_check;
mod roster;
mod sanitize;
mod seat_owners;
mod spectator_feed;
mod tally;
#[cfg(test)]
mod tests;
mod thread;

pub use bot_seat::BotSeat;
pub use game_choice::{GameChoice, NextGame};
pub use identity::Identity;
pub use lobby::PartyState;
pub use lobby::{HostCommand, HostNotice};
pub use member::Arrival;
pub use message::{
    Attendance, Audience, ChatMessage, Eyes, FromParty, Greeting, LateResult, Lobby, MAX_SPECTATORS, MemberEnd,
    PartyEnd, Pause, RosterEntry, ToParty,
};
pub use ready_check::Autostart;
pub use sanitize::{NameRefusal, personal_name};
pub use seat_owners::SeatOwners;
pub use tally::Tally;
pub use thread::PartyThread;
