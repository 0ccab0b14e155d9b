//! The messages between a party and its members. A game's own messages travel inside these.

use serde::{Deserialize, Serialize};

use super::names::{sanitize_line, sanitize_name};
use crate::protocol::{Bye, Connection, GameInfo, MAX_PARTY_SIZE, ToClient, ToHost};

/// How many lines of lobby chat are kept.
pub(super) const MAX_CHAT_LINES: usize = 6;

pub type PartyEnd = Connection<FromParty, ToParty>;
pub type MemberEnd = Connection<ToParty, FromParty>;

#[derive(Debug, Serialize, Deserialize)]
pub enum ToParty {
    Greeting(Greeting),
    /// Between games, or to take the seat of one who is away.
    Rename(String),
    Say(String),
    /// A `Hello` asks for a seat in the game that is on.
    Game(ToHost),
    Bye(Bye),
}

#[derive(Debug, Serialize, Deserialize)]
pub enum FromParty {
    /// The answer to a greeting, and again whenever it changes.
    Lobby(Lobby),
    Game(ToClient),
    /// Sent by the guest's own relay, not by the host: the connection has dropped, and it is redialling.
    Redialling,
    Bye(Bye),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Greeting {
    /// If it is empty, the party picks a name.
    pub name: String,
    /// The guest's own secret. With it, they can replace a dead connection that the host has not noticed yet.
    pub token: Option<u64>,
}

/// The party, as one member is shown it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lobby {
    pub you: String,
    /// Whether they must still say which of the kept seats, if any, is theirs.
    pub must_choose: bool,
    /// In the order of their seats, and so of their colours.
    pub listings: Vec<RosterEntry>,
    /// What is being played, or will be next.
    pub title: String,
    /// `None` between games.
    pub game_info: Option<GameInfo>,
    /// The number of the current game, or `None` between games.
    pub game: Option<u32>,
    pub is_paused: bool,
    /// With how many people a game starts by itself.
    pub starts_with: Option<usize>,
    /// The chat: a name and a line for each entry.
    pub talk: Vec<(String, String)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RosterEntry {
    pub name: String,
    pub attendance: Attendance,
    pub round_trip_millis: u32,
}

/// How someone takes part.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Attendance {
    Hosting,
    Joined,
    OverSsh,
    Bot,
    /// Disconnected. Their seat is kept.
    Away,
}

impl Lobby {
    /// Makes all text safe to show and cuts it to the limits, since a guest cannot trust its host.
    pub fn sanitized(mut self) -> Self {
        self.listings.truncate(2 * MAX_PARTY_SIZE);
        self.talk.truncate(MAX_CHAT_LINES);
        let names = self.listings.iter_mut().map(|it| &mut it.name).chain([&mut self.you]);
        names.for_each(|name| *name = sanitize_name(name));
        for (name, line) in &mut self.talk {
            *name = sanitize_name(name);
            *line = sanitize_line(line);
        }
        Self { title: sanitize_line(&self.title), ..self }
    }

    pub fn names_of(&self, attendance: Attendance) -> impl Iterator<Item = &str> {
        self.listings.iter().filter(move |it| it.attendance == attendance).map(|it| it.name.as_str())
    }
}

impl From<Bye> for ToParty {
    fn from(bye: Bye) -> Self {
        Self::Bye(bye)
    }
}

impl From<Bye> for FromParty {
    fn from(bye: Bye) -> Self {
        Self::Bye(bye)
    }
}
