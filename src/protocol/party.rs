//! What a player is told of playing together: their own lot, their friends, and what passes between them.

use serde::{Deserialize, Serialize};

use super::id::PlayerId;
use crate::grid::{Direction, Heading, Point, Ticks};
use crate::rules::{EnemyKind, ItemId, Lens};
use crate::text::printable;

/// The most who play together.
pub const LARGEST_PARTY: usize = 4;

/// In characters.
pub const LONGEST_NAME: usize = 16;
pub const LONGEST_LINE: usize = 120;
/// How many lines of chat a player keeps.
pub const LINES_KEPT: usize = 8;

/// A name or a line of chat as others get it: text only, and no longer than `longest`.
pub fn tidied(text: &str, longest: usize) -> String {
    printable(&text.trim().chars().take(longest).collect::<String>()).trim_end().to_owned()
}

/// How a player is doing. The names are those of traces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Status {
    #[default]
    Standing,
    /// Waiting to be raised. Their lantern still shines.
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

/// How this client's own player is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lot {
    pub status: Status,
    pub downed_until: Option<Ticks>,
    /// They have fallen since the last campfire, so the next fall loses them.
    pub has_fallen: bool,
    /// Nothing harms them before this.
    pub safe_until: Ticks,
    /// Whom they see through, while they are out of the woods.
    pub eyes: Option<PlayerId>,
    pub helping: Option<Aid>,
    pub helped: Option<Aid>,
}

/// A raising or a freeing that is under way, and the other one in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Aid {
    pub friend: PlayerId,
    pub since: Ticks,
    pub until: Ticks,
}

/// All that is told of a friend but their place and gaze. What follows `far` is told only of one who is near.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct FriendNews {
    pub status: Status,
    pub health: u16,
    pub downed_until: Option<Ticks>,
    /// The way to one who is in the woods, but too far off to share their light.
    pub far: Option<Direction>,
    pub is_held: bool,
    pub is_hiding: bool,
    /// `None` while they observe nothing.
    pub lens: Option<Lens>,
    /// Whom they are raising or freeing.
    pub helps: Option<PlayerId>,
}

/// Another player, as last told.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Friend {
    pub id: PlayerId,
    pub name: String,
    /// Of one who is `far`, it is only a point that lies that way.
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

/// Something that happened to one of the party, and that all are told of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tiding {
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
pub struct Remark {
    pub by: PlayerId,
    pub text: String,
    pub at: Ticks,
}

/// A place that someone pointed at, and the creature that they saw there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pointing {
    pub by: PlayerId,
    pub at: Point,
    pub kind: Option<EnemyKind>,
    pub since: Ticks,
}

/// One player's tale.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Deeds {
    pub who: PlayerId,
    pub name: String,
    pub status: Status,
    /// Whom they raised, once for each time.
    pub raised: Vec<PlayerId>,
    /// How often they freed a friend.
    pub freed: u32,
    pub falls: u32,
    /// Quirkymals.
    pub saved: u32,
    /// What felled one who never got up again.
    pub killer: Option<EnemyKind>,
    pub score: u64,
}

/// What a player knows of their party. It stays empty in a game that is not together.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Company {
    /// Their own.
    pub name: String,
    pub lot: Lot,
    /// In the order of their ids.
    pub friends: Vec<Friend>,
    /// The last few lines, the oldest first.
    pub chat: Vec<Remark>,
    /// Each player's last.
    pub pointings: Vec<Pointing>,
    pub tales: Vec<Deeds>,
}
