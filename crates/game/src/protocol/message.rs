//! The messages: the client sends `Hello`, gets `Welcome`, then sends `Input`s and gets `Packet`s until a `Bye`.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use woodlands_core::common::{Body, GameOptions, KnownVariant, Tuning};
use woodlands_core::grid::Ticks;

use super::command::Command;
use super::event::SyncEvent;
use super::game_result::GameResult;
use super::id::PlayerId;
use super::legs::{LegInfo, LegProgress};
use super::player_knowledge::Knowledge;
use super::rival::Rival;

/// Raise this whenever a message changes. Host and client must have the same version.
pub const VERSION: u32 = 3;

/// The most players that can ever join one game. Each is told about all others, so the cost is quadratic.
pub const MAX_PLAYERS: usize = 1024;

#[derive(Debug, Serialize, Deserialize)]
pub enum ToHost {
    Hello(Hello),
    Input(Input),
    /// Asks the host to run a tick only when this client sends an input. Pausing and turn mode use this.
    Wait,
    Bye(Bye),
}

#[derive(Debug, Serialize, Deserialize)]
pub enum ToClient {
    Welcome(Box<Welcome>),
    Packet(Packet),
    /// Sent once, after the packet or the welcome that says that the player's game has ended.
    Result(Box<GameResult>),
    Bye(Bye),
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Hello {
    pub version: u32,
    /// The same name gets the same seat back.
    pub name: String,
}

/// All that a client needs to begin, at any tick.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Welcome {
    pub scenario: Arc<Scenario>,
    pub knowledge: Knowledge,
}

/// The part of a game that never changes. Every client gets it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scenario {
    /// Never empty. The game begins on the first.
    pub legs: Vec<LegInfo>,
    pub tuning: Arc<Tuning>,
    /// This session's petal colours, as hues in degrees.
    pub palette: Vec<u16>,
    /// Whether a Watcher can appear at all. If not, dread has no effect.
    pub has_watcher: bool,
    /// Whether the players are a party, who share their light and revive each other.
    pub together: bool,
    /// Each lantern's starting oil, in a level that has oil.
    pub oil: Option<u16>,
    /// What a creature's `variant` may turn out to be.
    pub variants: Vec<KnownVariant>,
    /// Empty unless the game is a race.
    pub rivals: Vec<Rival>,
    /// Shown before the game, and after an escape.
    pub intro: String,
    pub outro: String,
}

impl Scenario {
    pub fn options(&self) -> GameOptions {
        GameOptions::new(self.oil.is_some(), self.legs.len() > 1, self.together)
    }

    /// The `Welcome` for a player at the start of the game.
    pub fn welcome(self: &Arc<Self>, you: PlayerId) -> Welcome {
        let mut knowledge = Knowledge::at_start(you, self.legs[0].start, &self.tuning);
        knowledge.state.lights.flame.oil = self.oil;
        Welcome { scenario: Arc::clone(self), knowledge }
    }

    /// The leg being played. It falls back to the first, because a damaged session may name one that does not exist.
    pub fn current_leg(&self, road: &LegProgress) -> &LegInfo {
        self.legs.get(road.leg()).unwrap_or(&self.legs[0])
    }
}

/// What a player does in one tick. A client sends one for every tick, even if it is empty.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Input {
    /// Counts up from 1 on each connection.
    pub sequence: u32,
    pub commands: Vec<Command>,
}

/// All that one tick changed for one client.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Packet {
    pub tick: Ticks,
    /// `None` in a replay, where the client predicts nothing.
    pub applied: Option<Applied>,
    pub events: Vec<SyncEvent>,
}

impl Packet {
    /// The progress along the legs after this packet, if the packet changes it.
    pub fn road(&self) -> Option<&LegProgress> {
        self.events
            .iter()
            .rev()
            .find_map(|event| if let SyncEvent::RoadChanged(road) = event { Some(road) } else { None })
    }
}

/// The last input that the host has applied, and the player's body now. Prediction starts from here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Applied {
    pub sequence: u32,
    /// How many more inputs are queued. A client that is ahead slows down until few are left.
    pub queued: u8,
    pub body: Body,
}

/// Why a connection was closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Bye {
    #[error("the other side has gone")]
    Gone,
    #[error("the host speaks version {0} of the protocol, and this game version {VERSION}")]
    OtherVersion(u32),
    #[error("a message came out of its turn")]
    OutOfTurn,
    #[error("the game has ended")]
    GameOver,
    #[error("the game has {MAX_PLAYERS} players, and can hold no more")]
    Full,
    #[error("the other side sent something that makes no sense")]
    Garbled,
    #[error("the party is full, with four players and eight spectators: ask the host to make room")]
    NoSeat,
    #[error("eight are watching already, which is the limit: ask the host to make room")]
    NoRoomToWatch,
    #[error(
        "the host has ended the party; an unfinished game is saved, and they can host it again with `woodlands resume`"
    )]
    HostLeft,
    #[error("the host has ended the party; their computer could not save the last game, so some or all of it is lost")]
    HostLeftUnsaved,
    #[error("the host has taken you out of the party")]
    Removed,
    #[error("more was sent than the line allows; come again, and your seat is still yours")]
    Flooded,
    #[error("the host has not answered for a minute; join again, and your seat is still yours")]
    LineLost,
    #[error("the old invite no longer holds: ask for the new one")]
    NewInvite,
}

impl From<Bye> for ToHost {
    fn from(bye: Bye) -> Self {
        Self::Bye(bye)
    }
}

impl From<Bye> for ToClient {
    fn from(bye: Bye) -> Self {
        Self::Bye(bye)
    }
}
