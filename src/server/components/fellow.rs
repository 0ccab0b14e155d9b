//! The extra components of a player in a party game. Every member has all of them except `Helping`.
//!
//! Sessions store them as extra state, so their field names and shapes are part of the format.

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
    /// The time that is added to each of their reaction windows.
    pub allowance: Ticks,
    /// The last tick for which their input did not arrive in time.
    pub late_at: Option<Ticks>,
}

/// Stops one player from flooding the others with chat or pointing.
#[derive(Default, Serialize, Deserialize)]
pub struct Manners {
    /// When their chat lines so far would have ended, if sent at the steady allowed rate.
    pub said_until: Ticks,
    pub next_point: Ticks,
}

/// They are reviving or freeing a friend.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Helping {
    pub aid: Aid,
    pub is_raising: bool,
}

/// What a member did in the game, for the ending screen.
#[derive(Default, Serialize, Deserialize)]
pub struct Tale {
    pub raised: Vec<PlayerId>,
    pub freed: u32,
    pub falls: u32,
    /// What downed them. Cleared when they stand again.
    pub felled_by: Option<EnemyKind>,
}

/// The party state that a player's client was last sent.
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
