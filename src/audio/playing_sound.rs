//! One playing of a recipe.

use super::note_synth::NoteSynth;
use super::recipe::SoundRecipe;
use super::sample_math::{BLOCK, Mono, SAMPLE_RATE, Stereo, decibels, random, smoothstep};
use super::spatial::{Acoustics, Panner};
use crate::grid::Dice;

pub struct PlayingSound {
    /// The number of the cue's track that started it, which moves and ends it.
    pub track: u64,
    pub is_ambience: bool,
    pub panner: Panner,
    notes: Vec<NoteSynth>,
    gain: f32,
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
        Self { track: 0, is_ambience: false, panner, notes: strands, gain: decibels(level), left: 1.0, fade_step: 0.0 }
    }

    /// Ends it within some seconds.
    pub fn fade(&mut self, seconds: f32) {
        self.fade_step = self.fade_step.max(1.0 / (seconds * SAMPLE_RATE as f32));
    }

    /// Adds its next block. False once it has ended.
    pub fn add_to(&mut self, mix: &mut Stereo, echo: &mut Mono) -> bool {
        let mut block = [0.0; BLOCK];
        self.notes.retain_mut(|synth| synth.add_to(&mut block));
        let from = self.gain * smoothstep(self.left);
        self.left -= self.fade_step * BLOCK as f32;
        let mut gain = from;
        let step = (self.gain * smoothstep(self.left) - from) / BLOCK as f32;
        for sample in &mut block {
            gain += step;
            *sample *= gain;
        }
        self.panner.add(&block, mix, echo);
        !self.notes.is_empty() && self.left > 0.0
    }
}
