//! The messages between a party and its members. A game's own messages travel inside these.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use woodlands_core::grid::Ticks;
use woodlands_game::protocol::{
    Bye, Connection, GameInfo, GameResult, Knowledge, MAX_PARTY_SIZE, PlayerId, Scenario, ToClient, ToHost,
};

use super::sanitize::{NameRefusal, sanitize_line, sanitize_name};
use super::tally::Tally;

pub const MAX_SPECTATORS: usize = 8;

pub type PartyEnd = Connection<FromParty, ToParty>;
pub type MemberEnd = Connection<ToParty, FromParty>;

#[derive(Debug, Serialize, Deserialize)]
pub enum ToParty {
    Greeting(Greeting),
    /// Has effect only while the member is not playing.
    Rename(String),
    /// Stops waiting for a kept seat, and asks for one that nobody owns. A spectator asks for any seat.
    TakeNewSeat,
    Ready(bool),
    /// Consents to a pause, or else withdraws that consent and ends any pause.
    Pause(bool),
    /// Asks to see the game as this player does, or as any. A member who is not in the game becomes a spectator.
    Watch(Option<PlayerId>),
    StopWatching,
    Say(String),
    /// A `Hello` asks for a seat in the game that is on.
    Game(ToHost),
    Bye(Bye),
}

#[derive(Debug, Serialize, Deserialize)]
pub enum FromParty {
    /// The answer to a greeting, and again whenever it changes.
    Lobby(Box<Lobby>),
    /// A spectator gets only packets.
    Game(ToClient),
    Eyes(Box<Eyes>),
    Chat(ChatMessage),
    /// Sent on arrival, and again whenever it changes.
    Tally(Tally),
    LateResult(Box<LateResult>),
    NameRefused(NameRefusal),
    /// Sent by the guest's own relay, not by the host: the connection has dropped, and it is redialling.
    Redialling,
    Bye(Bye),
}

/// All that one player knows, for a spectator. That player's packets follow.
#[derive(Debug, Serialize, Deserialize)]
pub struct Eyes {
    /// `None` if it is the same as last time.
    pub scenario: Option<Arc<Scenario>>,
    pub knowledge: Knowledge,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ChatMessage {
    pub speaker: String,
    pub text: String,
    /// The tick, if it was said during a game and is no part of it: by a spectator, or in a pause.
    pub aside_at: Option<Ticks>,
}

impl ChatMessage {
    pub fn sanitized(self) -> Self {
        Self { speaker: sanitize_name(&self.speaker), text: sanitize_line(&self.text), ..self }
    }
}

/// What a party adds to a game's picture from outside the game. A recording has none of this.
#[derive(Clone, Copy, Default)]
pub struct Audience<'a> {
    pub spectators: &'a [String],
    /// What spectators have said, and what was said in a pause.
    pub asides: &'a [ChatMessage],
}

/// How far the players have come with a pause.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pause {
    #[default]
    Unasked,
    Asked {
        by: Vec<String>,
        waits_for: Vec<String>,
    },
    Held,
    /// In seconds, rounded up.
    EndsIn(u8),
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
    /// Whether they come as a spectator.
    pub watches: bool,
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
    pub spectators: Vec<String>,
    /// Whether they are a spectator who is being sent a game.
    pub is_watching: bool,
    /// Whether one who waits can have a seat that nobody owns. For a spectator, whether they can have any.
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
    pub pause: Pause,
    /// The people who have not said that they are ready for the next game.
    pub unready: Vec<String>,
    /// The players who are at a fire, and have yet to take its boon.
    pub choosing: Vec<PlayerId>,
    /// How many more players the next game needs. Bots take those seats if it starts now.
    pub missing_players: usize,
    /// With how many people a game starts by itself.
    pub starts_with: Option<usize>,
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

impl Attendance {
    /// Whether it is a person, who is connected.
    pub fn is_present(self) -> bool {
        matches!(self, Self::Hosting | Self::Joined | Self::OverSsh)
    }
}

impl Lobby {
    /// Makes all text safe to show and cuts it to the limits, since a guest cannot trust its host.
    pub fn sanitized(mut self) -> Self {
        self.listings.truncate(2 * MAX_PARTY_SIZE);
        self.missing_players = self.missing_players.min(MAX_PARTY_SIZE);
        self.choosing.truncate(MAX_PARTY_SIZE);
        self.return_code = self.return_code.as_deref().map(sanitize_line);
        let names = self.listings.iter_mut().map(|it| &mut it.name).chain([&mut self.you]);
        names.for_each(|name| *name = sanitize_name(name));
        let mut lists = vec![&mut self.waiting, &mut self.awaited, &mut self.spectators, &mut self.unready];
        if let Pause::Asked { by, waits_for } = &mut self.pause {
            lists.extend([by, waits_for]);
        }
        for list in lists {
            *list = list.iter().take(MAX_SPECTATORS).map(|name| sanitize_name(name)).collect();
        }
        Self { title: sanitize_line(&self.title), ..self }
    }

    /// Whether the member who is shown this has no seat yet.
    pub fn is_waiting(&self) -> bool {
        self.waiting.contains(&self.you)
    }

    pub fn is_spectator(&self) -> bool {
        self.spectators.contains(&self.you)
    }

    pub fn is_ready(&self) -> bool {
        !self.unready.contains(&self.you)
    }

    /// Whether the game's time stands still.
    pub fn is_paused(&self) -> bool {
        matches!(self.pause, Pause::Held | Pause::EndsIn(_)) || !self.awaited.is_empty()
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
