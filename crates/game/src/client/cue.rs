//! A cue is something that the player can hear. Both the audio and the captions are made from cues.

use woodlands_core::common::{Ground, SoundKind};
use woodlands_core::grid::{Point, Ratio, Ticks};
use woodlands_core::level::{Look, Weather, WeatherPhase};

use super::{Sighting, Sound};
use crate::protocol::{Notice, PlayerId};

/// A view returns the cue in every tick for as long as it lasts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cue {
    pub source: CueSource,
    /// `None` for the player's own sounds, and for ambience.
    pub at: Option<Point>,
    /// When it began, if that is known.
    pub since: Option<Ticks>,
    pub strength: Ratio,
}

/// What causes a cue.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CueSource {
    /// A creature that is visible, or whose voice is marked on the map.
    Creature(Sighting),
    Squeak,
    Notice(Notice),
    Sign,
    Wound,
    Death,
    Steps(Ground),
    Jump,
    Hiding,
    Breath,
    Winded,
    Dread,
    MindControl,
    /// One press that counted.
    Struggle,
    Fire,
    /// Music. Its strength is how tense the moment is.
    Tension,
    /// The tune of the `nth` fire on the road, and how many Quirkymals sing along.
    FireTune {
        nth: usize,
        voices: u32,
    },
    Region(Look),
    Weather(Weather),
    /// A gust or the moon, in one phase of its cycle.
    WeatherPhase(Weather, WeatherPhase),
    /// The steps of a nearby friend.
    FriendSteps(PlayerId, Ground),
    /// Any player in the party, from their fall until they are raised.
    Downed(PlayerId),
    /// The player is raising or freeing a friend, or being raised or freed.
    Rescue,
    Pointing(PlayerId),
    Chat,
    /// True when the shutter closes, false when it opens.
    Shutter(bool),
    Flash,
    Guttering,
    /// What is heard once the eyes have adjusted.
    Dark,
    Modifier(ModifierSound),
    /// A prop, a rule's `Sound` or a page, by the name of its recipe.
    Effect(&'static str),
}

/// The sound of an item, boon, depth or shrine in the night.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ModifierSound {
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

impl CueSource {
    /// The id of the creature or player that makes the sound, if several could make it at once.
    pub fn emitter_id(self) -> Option<u32> {
        match self {
            Self::Creature(it) => Some(it.id()),
            Self::FriendSteps(who, _) | Self::Downed(who) | Self::Pointing(who) => Some(who.0),
            // A new voice starts the tune again, so that all keep time.
            Self::FireTune { voices, .. } => Some(voices),
            _ => None,
        }
    }
}

impl Cue {
    pub fn new(source: CueSource) -> Self {
        Self { source, at: None, since: None, strength: Ratio::ONE }
    }

    /// The creature that makes it, if that is in sight.
    pub fn seen(self) -> Option<Sighting> {
        if let CueSource::Creature(it) = self.source { it.is_seen.then_some(it) } else { None }
    }

    /// The marker to draw on the map, if the source is not visible.
    pub(super) fn map_marker(self) -> Option<Sound> {
        let (kind, voice) = match self.source {
            CueSource::Creature(it) if !it.is_seen => it.state_info().voice.as_ref().map(|it| (it.kind, Some(it)))?,
            CueSource::Squeak => (SoundKind::Squeak, None),
            _ => return None,
        };
        Some(Sound { kind, at: self.at?, voice })
    }
}
