//! What a party and its members say to each other. A game's own messages travel inside these.

use serde::{Deserialize, Serialize};

use super::names::{tidy_line, tidy_name};
use crate::protocol::{Bye, Connection, LARGEST_PARTY, ToClient, ToHost};

/// How many lines of the lobby's talk are kept.
pub(super) const MOST_TALK: usize = 6;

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
    /// From the guest's own relay: the line has dropped, and it is calling again.
    Redialling,
    Bye(Bye),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Greeting {
    /// Without one, the party picks it.
    pub name: String,
    /// A secret of the guest's own, by which they can replace a line that the host still thinks alive.
    pub token: Option<u64>,
}

/// The party, as one member is shown it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lobby {
    pub you: String,
    /// Whether they have yet to say if one of the seats that are away is theirs.
    pub must_choose: bool,
    /// In the order of their seats, and so of their colours.
    pub listings: Vec<RollEntry>,
    /// What is being played, or will be next.
    pub title: String,
    /// Whether the game that is on is a night that can earn lanterns and depths.
    pub is_night: bool,
    /// Which of the party's games is on.
    pub game: Option<u32>,
    pub is_paused: bool,
    /// With how many people a game starts by itself.
    pub starts_with: Option<usize>,
    /// Who said what.
    pub talk: Vec<(String, String)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RollEntry {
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
    /// Their seat is kept.
    Away,
}

impl Lobby {
    /// With all its text fit to show and within the limits, whoever wrote it.
    pub fn tidied(mut self) -> Self {
        self.listings.truncate(2 * LARGEST_PARTY);
        self.talk.truncate(MOST_TALK);
        let names = self.listings.iter_mut().map(|it| &mut it.name).chain([&mut self.you]);
        names.for_each(|name| *name = tidy_name(name));
        for (name, line) in &mut self.talk {
            (*name, *line) = (tidy_name(name), tidy_line(line));
        }
        Self { title: tidy_line(&self.title), ..self }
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
