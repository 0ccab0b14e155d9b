//! A party: friends who stay together from game to game. It runs the lobby and starts each game, and uses no sockets.

mod bot_seat;
mod choice;
mod game;
mod gathering;
mod member;
mod message;
mod names;
mod roll;
#[cfg(test)]
mod tests;
mod thread;

pub use choice::{GameChoice, NextGame};
#[cfg(test)]
pub use gathering::Gathering;
pub use gathering::{Autostart, Instruction, Tidings};
pub use member::Arrival;
pub use message::{Attendance, FromParty, Greeting, Lobby, MemberEnd, PartyEnd, RollEntry, ToParty};
pub use thread::PartyThread;
