//! Synthesises one note of one layer.

use woodlands_core::grid::Dice;

use super::filter::BandPass;
use super::recipe::{Layer, Wave};
use super::sample_math::{
    BLOCK, BLOCK_SECONDS, Mono, SAMPLE_RATE, decibels, lerp, noise, random, semitones, sine, smoothstep,
};

/// How many blocks of a layer are made to find how loud it is.
const MEASURED_BLOCKS: usize = 150;
/// Sparse clicks are normalised by their peaks, which may be this many times a steady wave's RMS level.
const CREST: f32 = 4.0;

/// Late in the cycle, so that the first click of a slow series comes soon.
const FIRST_PHASE: f32 = 0.6;

pub struct NoteSynth {
    layer: &'static Layer,
    /// Below zero until its note is due.
    time: f32,
    /// What its pitch and its bands are multiplied by.
    tuning: (f32, f32),
    gain: f32,
    last_gain: f32,
    phases: (f32, f32),
    bands: Vec<BandPass>,
    gust: Drift,
    pitch_drift: Drift,
    dice: Dice,
}

impl NoteSynth {
    /// `shift` moves the whole sound by some semitones.
    pub fn new(layer: &'static Layer, (at, up, level): (f32, f32, f32), shift: f32, dice: Dice) -> Self {
        // A voice's formants do not move with its pitch.
        let bands_up = if matches!(layer.wave, Wave::Throat(_)) { 0.0 } else { up };
        let gain = decibels(layer.level + level) * layer.trim.get_or_init(|| Self::normalising_gain(layer));
        Self {
            time: -at,
            tuning: (semitones(shift + up), semitones(shift + bands_up)),
            gain,
            ..Self::plain(layer, dice)
        }
    }

    fn plain(layer: &'static Layer, dice: Dice) -> Self {
        let bands = vec![BandPass::default(); layer.bands.len()];
        let gust = Drift::NEW;
        let stray = Drift::NEW;
        Self {
            layer,
            time: 0.0,
            tuning: (1.0, 1.0),
            gain: 1.0,
            last_gain: 0.0,
            phases: (FIRST_PHASE, 0.0),
            bands,
            gust,
            pitch_drift: stray,
            dice,
        }
    }

    /// Measuring each layer lets a level mean the same whatever the wave and its bands.
    fn normalising_gain(layer: &'static Layer) -> f32 {
        let mut synth = Self::plain(layer, Dice::new(0, "trim", 0));
        if matches!(layer.wave, Wave::Crackle | Wave::Creak) {
            // Enough ticks for the loudest to be among them.
            synth.tuning.0 = (150.0 / layer.pitch.iter().copied().fold(1.0, f32::max)).max(1.0);
        }
        let samples = (0..MEASURED_BLOCKS).flat_map(|block| synth.tone(block as f32 / MEASURED_BLOCKS as f32, 1.0));
        let (power, peak) = samples.fold((0.0, 0.0), |(power, peak), it| (power + it * it, it.abs().max(peak)));
        1.0 / (power / (MEASURED_BLOCKS * BLOCK) as f32).sqrt().max(peak / CREST).max(1e-6)
    }

    /// Adds its next block. False once it has ended.
    pub fn add_to(&mut self, out: &mut Mono) -> bool {
        self.time += BLOCK_SECONDS;
        if self.time > 0.0 {
            let envelope = self.envelope();
            let tone = self.tone(self.time / self.layer.length(), envelope);
            let gain = self.gain * envelope * self.tremor();
            let mut now = self.last_gain;
            let step = (gain - self.last_gain) / BLOCK as f32;
            for index in 0..BLOCK {
                now += step;
                out[index] += tone[index] * now;
            }
            self.last_gain = gain;
        }
        self.time < self.layer.length()
    }

    /// A struck note (no hold) decays fast at first. A held note fades as smoothly as it rose.
    fn envelope(&self) -> f32 {
        let (rise, hold, fall) = self.layer.shape;
        let left = (1.0 - (self.time - rise - hold) / fall).clamp(0.0, 1.0);
        smoothstep(self.time / rise) * if hold > 0.0 { smoothstep(left) } else { left * left * left }
    }

    fn tremor(&mut self) -> f32 {
        let Layer { flutter, gust, .. } = *self.layer;
        let dip = |depth: f32, wave: f32| 1.0 - depth * (0.5 - wave / 2.0);
        dip(flutter.1, sine(self.time * flutter.0)) * dip(gust.1, self.gust.next(gust.0, &mut self.dice))
    }

    /// The next block of the filtered wave. `part` is the progress through the note, from 0 to 1.
    fn tone(&mut self, part: f32, envelope: f32) -> Mono {
        let layer = self.layer;
        let bend =
            layer.waver.1 * sine(self.time * layer.waver.0) + layer.rough * self.pitch_drift.next(35.0, &mut self.dice);
        let wave =
            self.wave(interpolate(&layer.pitch, part) * self.tuning.0 * semitones(bend) / SAMPLE_RATE as f32, envelope);
        let mut out = if layer.bands.is_empty() { wave } else { [0.0; BLOCK] };
        for (resonator, (path, sharpness, level)) in self.bands.iter_mut().zip(&layer.bands) {
            resonator.add(&wave, &mut out, (interpolate(path, part) * self.tuning.1, *sharpness, decibels(*level)));
        }
        out
    }

    /// `step` is the frequency, in cycles per sample.
    fn wave(&mut self, step: f32, envelope: f32) -> Mono {
        let mut out = [0.0; BLOCK];
        let (mut phase, mut other) = self.phases;
        let dice = &mut self.dice;
        for sample in &mut out {
            phase += step;
            let has_turned = phase >= 1.0;
            phase -= f32::from(u8::from(has_turned));
            *sample = match self.layer.wave {
                Wave::Noise => return noise(dice),
                Wave::Sine => sine(phase),
                Wave::Bell(ratio, depth) => {
                    other += step * ratio;
                    other -= (other as i32) as f32;
                    sine(phase + 8.0 + depth * envelope * sine(other) / std::f32::consts::TAU)
                }
                Wave::Throat(breath) => saw(phase, step) + breath * 4.0 * phase * random(dice),
                Wave::Crackle | Wave::Creak if !has_turned => 0.0,
                Wave::Crackle => {
                    phase = random(dice);
                    random(dice) * random(dice).abs()
                }
                Wave::Creak => {
                    phase += 0.06 * random(dice);
                    0.75 + 0.25 * random(dice)
                }
            };
        }
        self.phases = (phase, other);
        out
    }
}

/// A sawtooth with a rounded corner, because a sharp one aliases.
fn saw(phase: f32, step: f32) -> f32 {
    let after = (1.0 - phase / step).max(0.0);
    let before = (1.0 - (1.0 - phase) / step).max(0.0);
    2.0 * phase - 1.0 + after * after - before * before
}

/// Interpolates through a list of values. `part` goes from 0 to 1.
fn interpolate(path: &[f32], part: f32) -> f32 {
    let Some(last) = path.len().checked_sub(1) else { return 0.0 };
    let place = part.min(1.0) * last as f32;
    let index = place as usize;
    lerp(path[index], path[(index + 1).min(last)], smoothstep(place - index as f32))
}

/// Wanders smoothly between -1 and 1.
struct Drift {
    from: f32,
    to: f32,
    part: f32,
}

impl Drift {
    const NEW: Self = Self { from: 0.0, to: 0.5, part: 1.0 };

    fn next(&mut self, turns_a_second: f32, dice: &mut Dice) -> f32 {
        if self.part >= 1.0 {
            *self = Self { from: self.to, to: random(dice), part: 0.0 };
        }
        self.part += turns_a_second * BLOCK_SECONDS;
        lerp(self.from, self.to, smoothstep(self.part))
    }
}
