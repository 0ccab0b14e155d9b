//! The format of a sound in `data/`. Times are in seconds, pitches in hertz and levels in decibels.

use std::sync::OnceLock;

use serde::Deserialize;
use woodlands_core::common::EnemyState;

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[allow(clippy::struct_excessive_bools, reason = "a recipe may have any of them, or none")]
pub struct SoundRecipe {
    /// In an enemy's file: the states that it is heard in, or else the headline that it goes with.
    pub states: Vec<EnemyState>,
    pub headline: Option<String>,
    /// Limits the recipe to one model, and to one condition.
    pub model: Option<String>,
    pub only: Option<PlayCondition>,
    /// Whether it is a warning. Tests check that warnings are well above all ambience.
    pub tell: bool,

    /// The level from close by, relative to full scale.
    pub level: f32,
    pub layers: Vec<Layer>,
    /// The most semitones by which one shot is higher or lower than written.
    pub vary: f32,
    /// How much of it echoes, from 0 to 1.
    pub echo: f32,

    /// The least and most time until it is played again, for as long as its cue lasts.
    pub every: Option<(f32, f32)>,
    /// Whether the first shot waits too.
    pub waits: bool,
    /// Whether it is played as its cue ends, and not as it begins.
    pub after: bool,
    /// Whether it fades as soon as its cue ends.
    pub cut: bool,
    /// Whether the ambience is silent while its cue lasts.
    pub hushes: bool,

    /// The effects of the cue's strength: quieter at zero (`swell`), and faster (`hurry`) and higher (`rise`) at full.
    pub swell: f32,
    pub hurry: f32,
    pub rise: f32,
    /// A shot that is due while the cue is weaker than this is left out.
    pub above: f32,

    /// In studs: where it has lost half of the maximum attenuation, and where it becomes inaudible.
    pub carries: Option<f32>,
    pub within: Option<f32>,
    /// For a cue with no place: how far to either side a shot may fall, from 0 to 1.
    pub spread: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum PlayCondition {
    Unseen,
    Moving,
}

/// One layer: a wave, through some resonant bands, under an envelope.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Layer {
    pub wave: Wave,
    /// Its peak level, relative to the recipe's.
    pub level: f32,
    /// The pitch passes through these values, evenly spaced over the layer's length.
    pub pitch: Vec<f32>,
    /// Each one's frequencies, as for `pitch`; its sharpness; and its level.
    pub bands: Vec<(Vec<f32>, f32, f32)>,
    /// How long it takes to rise, is held, and takes to die away.
    pub shape: (f32, f32, f32),
    /// When it is played, how many semitones up, and at what level. With none, it is played once at the start.
    pub notes: Vec<(f32, f32, f32)>,
    /// Each is a rate in hertz and a depth: vibrato in semitones, then regular and random tremolo from 0 to 1.
    pub waver: (f32, f32),
    pub flutter: (f32, f32),
    pub gust: (f32, f32),
    /// The semitones by which its pitch strays at random.
    pub rough: f32,
    /// The gain that brings it to full scale, once that has been measured.
    #[serde(skip)]
    pub trim: OnceLock<f32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
pub enum Wave {
    #[default]
    Noise,
    Sine,
    /// A frequency-modulated sine: the modulator's pitch ratio, and its depth, which falls as the note fades.
    Bell(f32, f32),
    /// A sawtooth, like a voice before the mouth shapes it, with this much breath noise.
    Throat(f32),
    /// Ticks at random, `pitch` of them a second.
    Crackle,
    /// Ticks at nearly even gaps, as of wood that sticks and slips.
    Creak,
}

impl Layer {
    pub fn length(&self) -> f32 {
        self.shape.0 + self.shape.1 + self.shape.2
    }

    pub fn notes(&self) -> &[(f32, f32, f32)] {
        if self.notes.is_empty() { &[(0.0, 0.0, 0.0)] } else { &self.notes }
    }
}
