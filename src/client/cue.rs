//! Something that the player can hear. The speakers and the captions are both made from these.

use super::{Sighting, Sound};
use crate::grid::{Point, Ratio, Ticks};
use crate::level::{Look, Phase, Weather};
use crate::protocol::{Notice, PlayerId};
use crate::rules::{Ground, SoundKind};

/// A view gives it at every tick for as long as it lasts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cue {
    pub about: Subject,
    /// `None` for what is the player's own, or all around.
    pub at: Option<Point>,
    /// When it began, if that is known.
    pub since: Option<Ticks>,
    pub strength: Ratio,
}

/// What a cue tells of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Subject {
    /// One that shows, or whose voice is marked on the map.
    Creature(Sighting),
    Squeak,
    Notice(Notice),
    Sign,
    Wound,
    Death,
    Steps(Ground),
    Leap,
    Hiding,
    Breath,
    Winded,
    Dread,
    Mind,
    /// One press that counted.
    Struggle,
    Fire,
    Region(Look),
    Weather(Weather),
    /// A gust or the moon, in one phase of its round.
    Spell(Weather, Phase),
    /// Those of a friend who is near.
    FriendSteps(PlayerId, Ground),
    /// Any of the party, from their fall until they are raised.
    Downed(PlayerId),
    /// A raising or a freeing that the player has a part in.
    Aid,
    Pointing(PlayerId),
    Remark,
    /// The shutter closing, or else opening.
    Shutter(bool),
    Flash,
    Guttering,
    /// What is heard once the eyes have adjusted.
    Dark,
    Chime(Chime),
}

/// A sound of the night's charms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chime {
    /// A boon's rule has acted, or a depth's.
    Sign,
    Omen,
    /// One that is yet to be dealt with, and the dealing.
    Shrine,
    Bargain,
    /// A throw, and its landing.
    Toss,
    Thud,
    Kindle,
    Bell,
    Gulp,
    Spell,
}

impl Subject {
    /// The id of the creature or the player that it comes from, where several could make it at once.
    pub fn maker(self) -> Option<u32> {
        match self {
            Self::Creature(it) => Some(it.id()),
            Self::FriendSteps(who, _) | Self::Downed(who) | Self::Pointing(who) => Some(who.0),
            _ => None,
        }
    }
}

impl Cue {
    pub fn new(about: Subject) -> Self {
        Self { about, at: None, since: None, strength: Ratio::ONE }
    }

    /// The creature that makes it, if that is in sight.
    pub fn seen(self) -> Option<Sighting> {
        if let Subject::Creature(it) = self.about { it.is_seen.then_some(it) } else { None }
    }

    /// What stands for it on the map, if its maker does not show.
    pub(super) fn mark(self) -> Option<Sound> {
        let (kind, voice) = match self.about {
            Subject::Creature(it) if !it.is_seen => it.bearing().voice.as_ref().map(|it| (it.kind, Some(it)))?,
            Subject::Squeak => (SoundKind::Squeak, None),
            _ => return None,
        };
        Some(Sound { kind, at: self.at?, voice })
    }
}
