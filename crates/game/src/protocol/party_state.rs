//! What a player is told in a party game: their own status, their friends, party events and chat.

use serde::{Deserialize, Serialize};
use woodlands_core::common::{EnemyKind, ItemId, Lens};
use woodlands_core::grid::{Direction, Heading, Point, Ticks};
use woodlands_core::parse::printable;

use super::id::PlayerId;

pub const MAX_PARTY_SIZE: usize = 4;

/// In characters.
pub const MAX_NAME_CHARS: usize = 16;
pub const MAX_CHAT_CHARS: usize = 120;
/// How many lines of chat a player keeps.
pub const CHAT_HISTORY: usize = 8;

/// Trims a name or a chat line, makes it printable, and cuts it to `longest` characters.
pub fn sanitize_text(text: &str, longest: usize) -> String {
    printable(&text.trim().chars().take(longest).collect::<String>()).trim_end().to_owned()
}

/// Whether a player is in play. Traces use these names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Status {
    #[default]
    Standing,
    /// Waiting to be revived. Their lantern still shines.
    Downed,
    /// Watching, until a friend reaches a new campfire.
    Lost,
    /// Not connected. Their seat is kept.
    Away,
    Escaped,
}

impl Status {
    pub fn is_in_woods(self) -> bool {
        matches!(self, Self::Standing | Self::Downed)
    }
}

/// The party status of this client's own player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayerStatus {
    pub status: Status,
    pub downed_until: Option<Ticks>,
    /// They have been downed since the last campfire, so the next fall makes them `Lost`.
    pub has_fallen: bool,
    /// They take no damage before this tick.
    pub safe_until: Ticks,
    /// The friend whose view they share while they are out of play.
    pub eyes: Option<PlayerId>,
    pub helping: Option<Assist>,
    pub helped: Option<Assist>,
}

/// A revive or a freeing in progress, with the other player involved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Assist {
    pub friend: PlayerId,
    pub since: Ticks,
    pub until: Ticks,
}

/// A friend's state without position and gaze. The fields after `far` are filled only for a friend who is near.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct FriendUpdate {
    pub status: Status,
    pub health: u16,
    pub downed_until: Option<Ticks>,
    /// The direction of a friend who is in play but too far away to share their light.
    pub far: Option<Direction>,
    pub is_held: bool,
    pub is_hiding: bool,
    /// `None` while they observe nothing.
    pub lens: Option<Lens>,
    /// The player whom they are reviving or freeing.
    pub helps: Option<PlayerId>,
}

/// The last known state of another player.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Friend {
    pub id: PlayerId,
    pub name: String,
    /// If `far` is set, this is only some point in that direction.
    pub at: Point,
    pub gaze: Heading,
    pub status: Status,
    pub health: u16,
    pub downed_until: Option<Ticks>,
    pub far: Option<Direction>,
    pub is_held: bool,
    pub is_hiding: bool,
    pub lens: Option<Lens>,
    pub helps: Option<PlayerId>,
}

impl Friend {
    pub fn is_near(&self) -> bool {
        self.status.is_in_woods() && self.far.is_none()
    }
}

/// Something that happened to a party member. All members are told.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PartyEvent {
    /// They joined, or are back from being away.
    Came(PlayerId),
    Left(PlayerId),
    Fell(PlayerId),
    Lost(PlayerId),
    /// They were lost, and a campfire has brought them back.
    Returned(PlayerId),
    Escaped(PlayerId),
    Raised {
        who: PlayerId,
        by: PlayerId,
    },
    Freed {
        who: PlayerId,
        by: PlayerId,
    },
    Gave {
        by: PlayerId,
        to: PlayerId,
        item: ItemId,
    },
}

/// A line of chat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ChatLine {
    pub by: PlayerId,
    pub text: String,
    pub at: Ticks,
}

/// A place that someone pointed at, and the creature that they saw there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PointMarker {
    pub by: PlayerId,
    pub at: Point,
    pub kind: Option<EnemyKind>,
    pub since: Ticks,
}

/// What one player did, for the party's end screen.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayerSummary {
    pub who: PlayerId,
    pub name: String,
    pub status: Status,
    /// The players they revived, with one entry for each revive.
    pub raised: Vec<PlayerId>,
    /// How often they freed a friend.
    pub freed: u32,
    pub falls: u32,
    /// How many Quirkymals they saved.
    pub saved: u32,
    /// What downed them, if they never got up again.
    pub killer: Option<EnemyKind>,
    pub score: u64,
}

/// What a player knows about their party. It is empty outside a party game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PartyState {
    /// This player's name.
    pub name: String,
    pub own: PlayerStatus,
    /// Sorted by id.
    pub friends: Vec<Friend>,
    /// The last few lines, the oldest first.
    pub chat: Vec<ChatLine>,
    /// Each player's latest marker.
    pub markers: Vec<PointMarker>,
    pub summaries: Vec<PlayerSummary>,
}
