//! Positional audio: panning, attenuation, muffling by trees, and a change of tone between north and south.

use super::filter::LowPass;
use super::recipe::SoundRecipe;
use super::sample_math::{BLOCK, Mono, Stereo, decibels, lerp, smoothstep};

/// The most decibels lost to distance, and the default distance in studs at which half of them are lost.
const MAX_ATTENUATION: f32 = 12.0;
const DEFAULT_HALF_DISTANCE: f32 = 20.0;
/// More trees than this muffle no further: a warning must get through any thicket.
const MAX_TREES: usize = 4;
/// Within about this many studs, a sound moves to the middle.
const HEAD_RADIUS: f32 = 2.0;
/// How many samples later a sound from one side reaches the other ear.
const INTERAURAL_DELAY: f32 = 26.0;
/// The fraction of the way to a new position that a sound moves in each block.
const GLIDE: f32 = 0.04;
/// A delay that changes by less than this in a sample is held for the whole block, which is far cheaper.
const MIN_DELAY_CHANGE: f32 = 1e-3;

/// Where a sound is, in studs from the player.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SoundPosition {
    pub east: f32,
    pub north: f32,
    pub trees: usize,
}

impl SoundPosition {
    pub fn distance(self) -> f32 {
        (self.east * self.east + self.north * self.north).sqrt()
    }
}

/// The effect of a position on a sound.
#[derive(Clone, Copy)]
pub struct Acoustics {
    /// From -1 on the left to 1, and from -1 in the south to 1.
    side: f32,
    north: f32,
    pub gain: f32,
    echo: f32,
    low_pass: f32,
}

impl Acoustics {
    /// For a sound that has no position on the map.
    pub fn panned(side: f32, recipe: &SoundRecipe) -> Self {
        Self { side, north: 0.0, gain: 1.0, echo: recipe.echo, low_pass: 1.0 }
    }

    pub fn at(position: SoundPosition, recipe: &SoundRecipe) -> Self {
        let distance = position.distance();
        let trees = position.trees.min(MAX_TREES) as f32;
        let far = distance / (distance + recipe.carries.unwrap_or(DEFAULT_HALF_DISTANCE));
        let heard = recipe.within.map_or(1.0, |within| smoothstep(1.6 * (1.0 - distance / within)));
        let radius = (distance * distance + HEAD_RADIUS * HEAD_RADIUS).sqrt();
        Self {
            side: position.east / radius,
            north: position.north / radius,
            gain: heard * decibels(-MAX_ATTENUATION * far - 0.4 * trees),
            echo: (recipe.echo + 0.1) * (1.0 + far),
            low_pass: LowPass::coefficient(16_000.0 * libm::exp2f(-2.8 * far - 0.3 * trees)),
        }
    }

    /// In semitones. Brightness alone would not tell north from south in a low sound.
    pub fn pitch_shift(self) -> f32 {
        1.5 * self.north
    }

    fn towards(self, goal: Self) -> Self {
        let glide = |from, to| lerp(from, to, GLIDE);
        Self {
            side: glide(self.side, goal.side),
            north: glide(self.north, goal.north),
            gain: glide(self.gain, goal.gain),
            echo: glide(self.echo, goal.echo),
            low_pass: glide(self.low_pass, goal.low_pass),
        }
    }

    /// The gain and the delay at one ear. The far ear is never silent, because that is unpleasant in headphones.
    fn ear(self, side: f32) -> (f32, f32) {
        let towards = self.side * side;
        (self.gain * (0.5 + 0.46 * towards).sqrt(), INTERAURAL_DELAY * (-towards).max(0.0))
    }
}

/// Carries one shot to both ears.
pub struct Panner {
    pub goal: Acoustics,
    now: Acoustics,
    filters: [LowPass; 2],
    /// The previous block and this one, for the delayed ear.
    history: [f32; 2 * BLOCK],
}

impl Panner {
    pub fn new(acoustics: Acoustics) -> Self {
        Self { goal: acoustics, now: acoustics, filters: [LowPass::default(); 2], history: [0.0; 2 * BLOCK] }
    }

    /// Adds a block to the mix, and to the reverb's input.
    pub fn add(&mut self, block: &Mono, mix: &mut Stereo, echo: &mut Mono) {
        let before = self.now;
        self.now = before.towards(self.goal);
        self.equalise(block, echo);
        for (channel, side) in [-1.0, 1.0].into_iter().enumerate() {
            let from = before.ear(side);
            let to = self.now.ear(side);
            let (mut gain, mut late) = from;
            let steps = ((to.0 - gain) / BLOCK as f32, (to.1 - late) / BLOCK as f32);
            if steps.1.abs() < MIN_DELAY_CHANGE {
                let at = BLOCK - late as usize;
                let part = late - (late as i32) as f32;
                for (frame, (&now, &earlier)) in
                    mix.iter_mut().zip(self.history[at..].iter().zip(&self.history[at - 1..]))
                {
                    frame[channel] += gain * lerp(now, earlier, part);
                    gain += steps.0;
                }
                continue;
            }
            for (index, frame) in mix.iter_mut().enumerate() {
                let whole = late as i32;
                let at = BLOCK + index - whole as usize;
                frame[channel] += gain * lerp(self.history[at], self.history[at - 1], late - whole as f32);
                gain += steps.0;
                late += steps.1;
            }
        }
    }

    /// Muffles the sound by distance and trees, and makes it brighter in the north and darker in the south.
    fn equalise(&mut self, block: &Mono, echo: &mut Mono) {
        let Acoustics { north, gain, low_pass: opening, .. } = self.now;
        let treble = 1.0 + 0.4 * north;
        let bass = 1.0 - 0.25 * north;
        let echoing = gain * self.now.echo;
        let [muffle, split] = &mut self.filters;
        self.history.copy_within(BLOCK.., 0);
        for index in 0..BLOCK {
            let muffled = muffle.pass(block[index], opening);
            let low = split.pass(muffled, 0.18);
            let sample = low * bass + (muffled - low) * treble;
            self.history[BLOCK + index] = sample;
            echo[index] += sample * echoing;
        }
    }
}
