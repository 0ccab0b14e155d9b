//! A cue is something that the player can hear. Both the audio and the captions are made from cues.

use super::{Sighting, Sound};
use crate::grid::{Point, Ratio, Ticks};
use crate::level::{Look, Phase, Weather};
use crate::protocol::{Notice, PlayerId};
use crate::rules::{Ground, SoundKind};

/// A view returns the cue in every tick for as long as it lasts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cue {
    pub about: Subject,
    /// `None` for the player's own sounds, and for ambience.
    pub at: Option<Point>,
    /// When it began, if that is known.
    pub since: Option<Ticks>,
    pub strength: Ratio,
}

/// What causes a cue.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Subject {
    /// A creature that is visible, or whose voice is marked on the map.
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
    /// A gust or the moon, in one phase of its cycle.
    Spell(Weather, Phase),
    /// The steps of a nearby friend.
    FriendSteps(PlayerId, Ground),
    /// Any player in the party, from their fall until they are raised.
    Downed(PlayerId),
    /// The player is raising or freeing a friend, or being raised or freed.
    Aid,
    Pointing(PlayerId),
    Remark,
    /// True when the shutter closes, false when it opens.
    Shutter(bool),
    Flash,
    Guttering,
    /// What is heard once the eyes have adjusted.
    Dark,
    Chime(Chime),
}

/// The sound of an item, boon, depth or shrine in the night.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chime {
    /// A boon's rule has fired. `Omen` is the same for a depth's rule.
    Sign,
    Omen,
    /// An unused shrine is near. `Bargain` is the sound of using it.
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
    /// The id of the creature or player that makes the sound, if several could make it at once.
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

    /// The marker to draw on the map, if the source is not visible.
    pub(super) fn mark(self) -> Option<Sound> {
        let (kind, voice) = match self.about {
            Subject::Creature(it) if !it.is_seen => it.bearing().voice.as_ref().map(|it| (it.kind, Some(it)))?,
            Subject::Squeak => (SoundKind::Squeak, None),
            _ => return None,
        };
        Some(Sound { kind, at: self.at?, voice })
    }
}
