//! What makes music differ from other sound: it follows the tension slowly, and it gives way to every warning.

use woodlands_core::grid::Ticks;

use super::sample_math::{BLOCK_SECONDS, decibels, lerp};

/// The seconds in which the tension can rise from nothing to full, and fall back.
const RISE: f32 = 2.0;
const FALL: f32 = 20.0;
/// Under a warning of this level or louder, music plays in full. It is turned down as much as a warning is quieter.
const CLEAR_WARNING: f32 = -10.0;
/// The seconds in which music gives way, and comes back.
const DUCK: f32 = 0.01;
const RETURN: f32 = 0.6;

pub struct Music {
    tension: f32,
    gain: f32,
}

impl Default for Music {
    fn default() -> Self {
        Self { tension: 0.0, gain: 1.0 }
    }
}

impl Music {
    /// Moves towards one tick's tension, and returns where it has got to.
    pub fn follow(&mut self, tension: f32) -> f32 {
        let step = |seconds: f32| 1.0 / (seconds * Ticks::PER_SECOND as f32);
        self.tension = tension.clamp(self.tension - step(FALL), self.tension + step(RISE));
        self.tension
    }

    /// The gain for the next block, from the gains of the warnings that are playing.
    pub fn next_gain(&mut self, warnings: impl Iterator<Item = f32>) -> f32 {
        let goal = warnings.map(|gain| gain / decibels(CLEAR_WARNING)).fold(1.0, f32::min);
        self.gain = lerp(self.gain, goal, BLOCK_SECONDS / if goal < self.gain { DUCK } else { RETURN });
        self.gain
    }
}
