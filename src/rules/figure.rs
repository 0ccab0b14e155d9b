//! The part of an enemy's file that says, state by state, how it looks and sounds.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::EnemyState;
use super::number::Dial;
use crate::grid::{Studs, Ticks};

/// One of an enemy's models.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Figure {
    /// Sessions store it by this name.
    pub name: String,
    /// Its glyph and name in the side panel, if not those of its page.
    pub label: Option<(String, String)>,
    pub states: Bearings,
    /// The first that fits is used.
    pub poses: Vec<Pose>,
    /// The same in pixels, by the letters of `data/sprites.ron`.
    pub sprites: Vec<Pose>,
}

/// What goes with one state.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Bearing {
    /// The states that may follow it, with the short cuts that items make. The audit allows no other.
    pub next: Vec<EnemyState>,
    pub shows: Shows,
    /// From how near it shows whatever the light, as it can be heard.
    pub shows_within: Option<Dial<Studs>>,
    pub voice: Option<Voice>,
    pub tell: Option<Tell>,
    /// Whether a vine runs from it to the player.
    pub vine: bool,
    /// What marks it at the map's edge while it is beyond that.
    pub off_map: Option<String>,
    pub alarm: Option<Alarm>,
    /// Its glyph and name in the side panel, if not those of its model.
    pub label: Option<(String, String)>,
    /// What the side panel says that it is doing, if not the usual word; and what it says while it is lit.
    pub word: Option<String>,
    pub lit_word: Option<String>,
    /// Whether that word is no cause for alarm. `Idle`, `Cooldown` and `Spent` never are.
    pub harmless: bool,
    pub lock: Lock,
    /// Whether the sight of it ends a walk that goes on by itself. Stopping is no answer to what hunts.
    pub stops_walk: bool,
    /// From how near its entering this state ends such a walk, whichever way that goes.
    pub halts_within: Option<Dial<Studs>>,
}

/// A [`Bearing`] for each state, found by index. A state that is not listed has the default one.
#[derive(Debug, Deserialize)]
#[serde(from = "BTreeMap<EnemyState, Bearing>")]
pub struct Bearings {
    slots: [u8; 256],
    all: Vec<Bearing>,
}

impl From<BTreeMap<EnemyState, Bearing>> for Bearings {
    fn from(listed: BTreeMap<EnemyState, Bearing>) -> Self {
        let mut slots = [0; 256];
        for (&state, slot) in listed.keys().zip(1..) {
            slots[state as usize] = slot;
        }
        Self { slots, all: [Bearing::default()].into_iter().chain(listed.into_values()).collect() }
    }
}

impl Bearings {
    pub fn of(&self, state: EnemyState) -> &Bearing {
        &self.all[usize::from(self.slots[state as usize])]
    }

    #[cfg(test)]
    pub fn listed(&self) -> impl Iterator<Item = EnemyState> {
        use serde::de::value::{Error, U32Deserializer};
        let listed = (0..).zip(self.slots).filter(|&(_, slot)| slot > 0);
        listed.flat_map(|(index, _)| EnemyState::deserialize(U32Deserializer::<Error>::new(index)))
    }
}

/// When it is drawn as itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum Shows {
    Always,
    /// While its tile, or one next to that, is lit.
    BesideLight,
    /// While it is lit, or drags the player.
    Dragging,
    /// While it is lit, or has the player's mind.
    #[default]
    Lit,
    /// While it is lit and near enough to make out, as cracked earth must be.
    Close,
    /// Not even in a replay that reveals all.
    Never,
    /// While it is lit, or any of the line of its thread can be made out.
    WithThread,
    /// As `Lit`, and also to eyes that are used to the dark, which could else only bump into it.
    InOutline,
}

/// What is heard of it while it does not show, and the marks that take turns where the sound is.
#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Voice {
    #[serde(with = "StateSound")]
    pub kind: SoundKind,
    #[serde(default)]
    pub marks: Vec<String>,
    #[serde(default)]
    pub ink: Ink,
}

/// What a [`Sound`](crate::Sound) sounds like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SoundKind {
    /// A flower is arming or chasing.
    Rustle,
    /// A Quirkymal, or a mimic, is down.
    Cry,
    /// A companion noticed something move there.
    Squeak,
    /// A Stalker is still reaching for the player.
    Whisper,
    /// Something else moves, which it would not help to turn to.
    Stir,
}

/// The kinds that a file may name. The player is told to turn to a `Rustle`, and bots do.
#[derive(Deserialize)]
#[serde(remote = "SoundKind")]
enum StateSound {
    Rustle,
    Cry,
    Whisper,
    Stir,
}

/// What is drawn on the ground, out to the distance named.
#[derive(Debug, Deserialize)]
pub enum Tell {
    /// Ground that is about to be struck.
    Circle(Dial<Studs>, Ink),
    /// Falling leaves, wherever the ground is lit.
    Leaves(Dial<Studs>),
    /// Cracked earth, which is remembered too.
    Cracks(Dial<Studs>),
    /// Specks in the air, which are remembered too.
    Motes(Dial<Studs>, Ink),
    /// The ground that it can see.
    Stare(Dial<Studs>, Ink),
    /// The ground on which it would hear the player's next step.
    Earshot,
    /// Its thread, from end to end, which is remembered too.
    Thread(Tension),
}

/// What is happening to a thread.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Tension {
    Strung,
    Burning,
    Shaking,
}

/// A warning under the map, while it shows.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Alarm {
    /// The lowest is shown. A Mindcontroller's warning has 50.
    pub rank: u8,
    /// Whether it is only for a player who is off the path and not hidden.
    #[serde(default)]
    pub off_path: bool,
    /// How near it must be, if that matters.
    #[serde(default)]
    pub within: Option<Dial<Studs>>,
    pub text: String,
    pub ink: Ink,
}

/// How soon the lock-on key comes to it. It never comes to what is `Spent`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum Lock {
    First,
    Early,
    #[default]
    Usual,
    Last,
    Never,
}

/// A frame is rows of text, centred on the creature. Each character but a space is one part.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Pose {
    /// The states that it serves, or none for any.
    pub states: Vec<EnemyState>,
    /// Whether it serves only while the creature moves.
    pub walking: bool,
    pub ink: Ink,
    /// The characters that take the `accent` ink.
    pub accents: String,
    pub accent: Ink,
    /// How long each frame shows.
    pub every: Ticks,
    pub frames: Vec<Vec<String>>,
    /// The frames for a large screen, if it has its own.
    pub large: Vec<Vec<String>>,
}

/// What a colour means. The theme picks the colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum Ink {
    Petal,
    InnerPetal,
    /// A petal once painted: a hue in degrees.
    Hue(u16),
    Stem,
    Bark,
    #[default]
    Bone,
    Faded,
    Quiet,
    Good,
    Friend,
    Warning,
    Danger,
    Dread,
    Mind,
}
