//! One playing of a recipe.

use woodlands_core::grid::Dice;

use super::note_synth::NoteSynth;
use super::recipe::SoundRecipe;
use super::sample_math::{BLOCK, Mono, SAMPLE_RATE, Stereo, decibels, random, smoothstep};
use super::spatial::{Acoustics, Panner};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Warning,
    Ambience,
    Music,
    Other,
}

impl Role {
    pub fn is_background(self) -> bool {
        matches!(self, Self::Ambience | Self::Music)
    }
}

pub struct PlayingSound {
    /// The number of the cue's track that started it, which moves and ends it.
    pub track: u64,
    pub role: Role,
    /// A further gain, which may change in every block.
    pub ducking: f32,
    pub panner: Panner,
    notes: Vec<NoteSynth>,
    gain: f32,
    /// The whole gain at the end of the last block.
    last_gain: Option<f32>,
    /// The fade-out gain, from 1 down, and how much it falls in each sample.
    left: f32,
    fade_step: f32,
}

impl PlayingSound {
    pub fn new(recipe: &'static SoundRecipe, acoustics: Acoustics, strength: f32, dice: &mut Dice) -> Self {
        let shift = recipe.vary * random(dice) + recipe.rise * strength + acoustics.pitch_shift();
        let level = recipe.level - recipe.swell * (1.0 - strength) + recipe.vary.min(1.5) * random(dice);
        let notes = recipe.layers.iter().flat_map(|layer| layer.notes().iter().map(move |&note| (layer, note)));
        let synth = |(layer, note)| NoteSynth::new(layer, note, shift, Dice::new(dice.below(1 << 30) as u64, "", 0));
        let strands = notes.map(synth).collect();
        let panner = Panner::new(acoustics);
        Self {
            track: 0,
            role: Role::Other,
            ducking: 1.0,
            panner,
            notes: strands,
            gain: decibels(level),
            last_gain: None,
            left: 1.0,
            fade_step: 0.0,
        }
    }

    /// The gain with which it reaches the player.
    pub fn heard_gain(&self) -> f32 {
        self.gain * self.panner.goal.gain
    }

    /// Ends it within some seconds.
    pub fn fade(&mut self, seconds: f32) {
        self.fade_step = self.fade_step.max(1.0 / (seconds * SAMPLE_RATE as f32));
    }

    /// Adds its next block. False once it has ended.
    pub fn add_to(&mut self, mix: &mut Stereo, echo: &mut Mono) -> bool {
        let mut block = [0.0; BLOCK];
        self.notes.retain_mut(|synth| synth.add_to(&mut block));
        let mut gain = self.last_gain.unwrap_or(self.gain * self.ducking);
        self.left -= self.fade_step * BLOCK as f32;
        let goal = *self.last_gain.insert(self.gain * self.ducking * smoothstep(self.left));
        let step = (goal - gain) / BLOCK as f32;
        for sample in &mut block {
            gain += step;
            *sample *= gain;
        }
        self.panner.add(&block, mix, echo);
        !self.notes.is_empty() && self.left > 0.0
    }
}
