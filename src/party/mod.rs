//! A party: friends who stay together from game to game. It runs the lobby and starts each game, and uses no sockets.

mod bot_seat;
mod game;
mod game_choice;
mod identity;
mod late_results;
mod lobby;
mod member;
mod message;
mod names;
mod newcomer;
mod roster;
mod seat_owners;
#[cfg(test)]
mod tests;
mod thread;

pub use bot_seat::BotSeat;
pub use game_choice::{GameChoice, NextGame};
pub use identity::Identity;
#[cfg(test)]
pub use lobby::PartyState;
pub use lobby::{Autostart, HostCommand, HostNotice};
pub use member::Arrival;
pub use message::{Attendance, FromParty, Greeting, LateResult, Lobby, MemberEnd, PartyEnd, RosterEntry, ToParty};
pub use names::{NameRefusal, personal_name};
pub use seat_owners::SeatOwners;
pub use thread::PartyThread;
