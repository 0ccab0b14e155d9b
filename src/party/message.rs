//! The messages between a party and its members. A game's own messages travel inside these.

use serde::{Deserialize, Serialize};

use super::names::{NameRefusal, sanitize_line, sanitize_name};
use crate::protocol::{Bye, Connection, GameInfo, GameResult, MAX_PARTY_SIZE, ToClient, ToHost};

/// How many lines of lobby chat are kept.
pub(super) const MAX_CHAT_LINES: usize = 6;

pub type PartyEnd = Connection<FromParty, ToParty>;
pub type MemberEnd = Connection<ToParty, FromParty>;

#[derive(Debug, Serialize, Deserialize)]
pub enum ToParty {
    Greeting(Greeting),
    /// Has effect only while the member is not playing.
    Rename(String),
    /// Stops waiting for a kept seat, and asks for one that nobody owns.
    TakeNewSeat,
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
    LateResult(Box<LateResult>),
    NameRefused(NameRefusal),
    /// Sent by the guest's own relay, not by the host: the connection has dropped, and it is redialling.
    Redialling,
    Bye(Bye),
}

/// The result of an earlier game, for a member who has come back.
#[derive(Debug, Serialize, Deserialize)]
pub struct LateResult {
    pub result: GameResult,
    /// If they seemed present at the end, they have most likely had the result already.
    pub was_away: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Greeting {
    /// If it is empty, the party picks a name.
    pub name: String,
    /// Tells one person's windows apart, so that a window that redials replaces its own connection at once.
    pub token: Option<u64>,
}

/// The party, as one member is shown it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lobby {
    pub you: String,
    /// What they need for coming back, if they have no key.
    pub return_code: Option<String>,
    /// How often they have been moved from one seat to another. After a move they must ask for their seat again.
    pub moves: u32,
    /// Those who have no seat yet. They are not in `listings`.
    pub waiting: Vec<String>,
    /// Whether one who waits can have a seat that nobody owns.
    pub has_seat_for_newcomer: bool,
    /// Whether a seat is kept for someone who must come back with a return code.
    pub awaits_return_code: bool,
    /// Those for whom the game is paused: they are away, and nobody else stands.
    pub awaited: Vec<String>,
    /// In the order of their seats, and so of their colours.
    pub listings: Vec<RosterEntry>,
    /// What is being played, or will be next.
    pub title: String,
    /// `None` between games.
    pub game_info: Option<GameInfo>,
    /// The number of the current game, or `None` between games.
    pub game: Option<u32>,
    pub is_paused: bool,
    /// How many more players the next game needs. Bots take those seats if it starts now.
    pub missing_players: usize,
    /// With how many people a game starts by itself.
    pub starts_with: Option<usize>,
    /// What has been said since they came: a name and a line for each entry.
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
    /// An empty seat that the next newcomer gets.
    Free,
}

impl Lobby {
    /// Makes all text safe to show and cuts it to the limits, since a guest cannot trust its host.
    pub fn sanitized(mut self) -> Self {
        self.listings.truncate(2 * MAX_PARTY_SIZE);
        self.missing_players = self.missing_players.min(MAX_PARTY_SIZE);
        self.talk.truncate(MAX_CHAT_LINES);
        self.waiting.truncate(MAX_PARTY_SIZE);
        self.awaited.truncate(MAX_PARTY_SIZE);
        self.return_code = self.return_code.as_deref().map(sanitize_line);
        let names = self.listings.iter_mut().map(|it| &mut it.name).chain([&mut self.you]);
        names.chain(&mut self.waiting).chain(&mut self.awaited).for_each(|name| *name = sanitize_name(name));
        for (name, line) in &mut self.talk {
            *name = sanitize_name(name);
            *line = sanitize_line(line);
        }
        Self { title: sanitize_line(&self.title), ..self }
    }

    /// Whether the member who is shown this has no seat yet.
    pub fn is_waiting(&self) -> bool {
        self.waiting.contains(&self.you)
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
