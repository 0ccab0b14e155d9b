//! The part of an enemy's data file that says how it looks and sounds in each state.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::EnemyState;
use super::tuning_value::TuningKey;
use crate::grid::{Studs, Ticks};

/// One of an enemy's models.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ModelDefinition {
    /// Sessions store it by this name.
    pub name: String,
    /// Its glyph and name in the side panel, if they differ from its bestiary entry.
    pub label: Option<(String, String)>,
    pub states: StateTable,
    /// The glyph poses. The first that matches is used.
    pub poses: Vec<Pose>,
}

/// How a creature looks, sounds and is treated in one state.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct StateInfo {
    /// The states that may follow, including changes that items cause. The audit rejects any other.
    pub next: Vec<EnemyState>,
    pub shows: ShowWhen,
    /// Within this distance it shows even when unlit, because it can be heard.
    pub shows_within: Option<TuningKey<Studs>>,
    pub voice: Option<StateVoice>,
    pub tell: Option<Tell>,
    pub omen: Omen,
    /// Whether a vine runs from it to the player.
    pub vine: bool,
    /// The marker at the edge of the map while it is off the screen.
    pub off_map: Option<String>,
    pub alarm: Option<Alarm>,
    /// Its glyph and name in the side panel, if they differ from its model's.
    pub label: Option<(String, String)>,
    /// The side panel's word for this state, if not the default. `lit_word` is used while it is lit.
    pub word: Option<String>,
    pub lit_word: Option<String>,
    /// Whether the side panel shows the word as harmless. `Idle`, `Cooldown` and `Spent` always are.
    pub harmless: bool,
    pub lock: LockPriority,
    /// Whether seeing it interrupts automatic walking. False for hunters, because stopping does not help against them.
    pub stops_walk: bool,
    /// Entering this state within this distance interrupts automatic walking, in any direction.
    pub halts_within: Option<TuningKey<Studs>>,
}

/// A [`StateInfo`] for each state, found by index. A state that is not listed has the default one.
#[derive(Debug, Deserialize)]
#[serde(from = "BTreeMap<EnemyState, StateInfo>")]
pub struct StateTable {
    slots: [u8; 256],
    all: Vec<StateInfo>,
}

impl From<BTreeMap<EnemyState, StateInfo>> for StateTable {
    fn from(listed: BTreeMap<EnemyState, StateInfo>) -> Self {
        let mut slots = [0; 256];
        for (&state, slot) in listed.keys().zip(1..) {
            slots[state as usize] = slot;
        }
        Self { slots, all: [StateInfo::default()].into_iter().chain(listed.into_values()).collect() }
    }
}

impl StateTable {
    pub fn of(&self, state: EnemyState) -> &StateInfo {
        &self.all[usize::from(self.slots[state as usize])]
    }

    pub fn listed(&self) -> impl Iterator<Item = EnemyState> {
        use serde::de::value::{Error, U32Deserializer};
        let listed = (0..).zip(self.slots).filter(|&(_, slot)| slot > 0);
        listed.flat_map(|(index, _)| EnemyState::deserialize(U32Deserializer::<Error>::new(index)))
    }
}

/// When a creature is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum ShowWhen {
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
    /// While it is lit, or any part of its thread is visible.
    WithThread,
    /// Like `Lit`, and also once the player's eyes have adjusted to the dark, so that they do not walk into it.
    InOutline,
}

/// The sound of a creature that is not visible, and the marks that are shown in turn at its position.
#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StateVoice {
    #[serde(with = "StateSound")]
    pub kind: SoundKind,
    #[serde(default)]
    pub marks: Vec<String>,
    #[serde(default)]
    pub ink: Ink,
}

/// What a `Sound` sounds like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[warn(missing_docs)]
pub enum SoundKind {
    /// A flower is arming or chasing.
    Rustle,
    /// A Quirkymal, or a mimic, is down.
    Cry,
    /// A companion noticed something move there.
    Squeak,
    /// A Stalker is still reaching for the player.
    Whisper,
    /// Something else moves. Turning towards it would not help.
    Stir,
}

/// The kinds that a data file may name. The player is told to turn towards a `Rustle`, and bots do so.
#[derive(Deserialize)]
#[serde(remote = "SoundKind")]
enum StateSound {
    Rustle,
    Cry,
    Whisper,
    Stir,
}

/// A warning that is drawn on the ground, out to the named distance.
#[derive(Debug, Deserialize)]
pub enum Tell {
    /// Ground that is about to be struck.
    Circle(TuningKey<Studs>, Ink),
    /// Falling leaves, wherever the ground is lit.
    Leaves(TuningKey<Studs>),
    /// Cracked earth, which is remembered too.
    Cracks(TuningKey<Studs>),
    /// Specks in the air, which are remembered too.
    Motes(TuningKey<Studs>, Ink),
    /// The ground that it can see.
    Stare(TuningKey<Studs>, Ink),
    /// The ground on which it would hear the player's next step.
    Earshot,
    /// Its thread, from end to end, which is remembered too.
    Thread(ThreadState),
}

/// How a [`Tell::Circle`] looks in blocks and in the image.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum Omen {
    #[default]
    Creepers,
    /// It grows, and then stays as `FullShadow`.
    Shadow,
    FullShadow,
    Trampling,
}

/// What is happening to a thread.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum ThreadState {
    Strung,
    Burning,
    Shaking,
}

/// A warning under the map while the creature is visible.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Alarm {
    /// Only the alarm with the lowest rank is shown. A Mindcontroller's has 50, and a rustle has 55.
    pub rank: u8,
    /// Whether it is only for a player who is off the path and not hidden.
    #[serde(default)]
    pub off_path: bool,
    /// How deeply the edges of the map glow red while it holds, up to 6.
    #[serde(default)]
    pub panic: u8,
    /// How near it must be, if that matters.
    #[serde(default)]
    pub within: Option<TuningKey<Studs>>,
    pub text: String,
    /// What to do about it. It follows `text` once the player may have advice.
    #[serde(default)]
    pub answer: String,
    /// Replaces both for an advised player whose lantern is already shut.
    #[serde(default)]
    pub if_shut: Option<String>,
    pub ink: Ink,
}

/// The order in which the lock-on key picks targets. It never picks a `Spent` creature.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum LockPriority {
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
    /// The states that use it. Empty means any state.
    pub states: Vec<EnemyState>,
    /// Whether it is used only while the creature moves.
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
