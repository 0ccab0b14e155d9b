//! The extra components of a player in a party game. Every member has all of them except `Helping`.
//!
//! Sessions store them as extra state, so their field names and shapes are part of the format.

use serde::{Deserialize, Serialize};

use super::storage::components;
use crate::common::EnemyKind;
use crate::grid::{Heading, Point, Ticks};
use crate::protocol::{Assist, FriendUpdate, PlayerId, PlayerStatus};

components! { PlayerName, Latency, RateLimits, Helping, PartyRecord, SentPartyState }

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
pub struct RateLimits {
    /// When their chat lines so far would have ended, if sent at the steady allowed rate.
    pub said_until: Ticks,
    pub next_point: Ticks,
}

/// They are reviving or freeing a friend.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Helping {
    pub aid: Assist,
    pub is_raising: bool,
}

/// What a member did in the game, for the ending screen.
#[derive(Default, Serialize, Deserialize)]
pub struct PartyRecord {
    pub raised: Vec<PlayerId>,
    pub freed: u32,
    pub falls: u32,
    /// What downed them. Cleared when they stand again.
    pub felled_by: Option<EnemyKind>,
}

/// The party state that a player's client was last sent.
#[derive(Default, Serialize, Deserialize)]
pub struct SentPartyState {
    pub lot: PlayerStatus,
    pub friends: Vec<SentFriendState>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct SentFriendState {
    pub news: Option<FriendUpdate>,
    /// These two are `None` while the friend is not near.
    pub at: Option<Point>,
    pub gaze: Option<Heading>,
}
