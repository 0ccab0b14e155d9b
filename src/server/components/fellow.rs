//! The components that a player has besides in a game that is together. Each has them all but `Helping`.
//!
//! Sessions store them as own state, so their names and shapes are part of the format.

use serde::{Deserialize, Serialize};

use super::storage::components;
use crate::grid::{Heading, Point, Ticks};
use crate::protocol::{Aid, FriendNews, Lot, PlayerId};
use crate::rules::EnemyKind;

components! { PlayerName, Latency, Manners, Helping, Tale, SentOfParty }

#[derive(Default, Serialize, Deserialize)]
pub struct PlayerName(pub String);

#[derive(Default, Serialize, Deserialize)]
pub struct Latency {
    /// What each window for their reaction grows by.
    pub allowance: Ticks,
    /// The last tick that had no input of theirs.
    pub late_at: Option<Ticks>,
}

/// Keeps one player from flooding the others.
#[derive(Default, Serialize, Deserialize)]
pub struct Manners {
    /// When the lines so far would all have been said, at the steady rate.
    pub said_until: Ticks,
    pub next_point: Ticks,
}

/// They are standing by a friend, to raise or to free them.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Helping {
    pub aid: Aid,
    pub is_raising: bool,
}

/// What the ending tells of them.
#[derive(Default, Serialize, Deserialize)]
pub struct Tale {
    pub raised: Vec<PlayerId>,
    pub freed: u32,
    pub falls: u32,
    /// What felled them, until they stand again.
    pub felled_by: Option<EnemyKind>,
}

/// What a player's client was last sent of the party.
#[derive(Default, Serialize, Deserialize)]
pub struct SentOfParty {
    pub lot: Lot,
    pub friends: Vec<SentOfFriend>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct SentOfFriend {
    pub news: Option<FriendNews>,
    /// These two are `None` while the friend is not near.
    pub at: Option<Point>,
    pub gaze: Option<Heading>,
}
