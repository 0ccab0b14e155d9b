//! The extra components of a player in a party game. Every member has all of them except `Helping`.

use woodlands_core::common::EnemyKind;
use woodlands_core::grid::{Heading, Point, Ticks};

use super::macros::components;
use crate::protocol::{Assist, FriendUpdate, PlayerId, PlayerStatus};

components! { PlayerName, Latency, RateLimits, Helping, PartyRecord, SentPartyState }

#[derive(Clone, Debug, Default, PartialEq)]
pub struct PlayerName(pub String);

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Latency {
    /// The time that is added to each of their reaction windows.
    pub allowance: Ticks,
    /// The last tick for which their input did not arrive in time.
    pub late_at: Option<Ticks>,
}

/// Stops one player from flooding the others with chat or pointing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RateLimits {
    /// When their chat lines so far would have ended, if sent at the steady allowed rate.
    pub said_until: Ticks,
    pub next_point: Ticks,
}

/// They are reviving or freeing a friend.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Helping {
    pub assist: Assist,
    pub is_reviving: bool,
}

/// What a member did in the game, for the ending screen.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PartyRecord {
    pub raised: Vec<PlayerId>,
    pub freed: u32,
    pub falls: u32,
    /// What downed them. Cleared when they stand again.
    pub downed_by: Option<EnemyKind>,
}

/// The party state that a player's client was last sent.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SentPartyState {
    pub status: PlayerStatus,
    pub friends: Vec<SentFriendState>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SentFriendState {
    pub update: Option<FriendUpdate>,
    /// These two are `None` while the friend is not near.
    pub at: Option<Point>,
    pub gaze: Option<Heading>,
}
