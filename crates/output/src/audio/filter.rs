//! The band-pass and low-pass filters.

use std::f32::consts::{PI, TAU};

use super::sample_math::{Mono, SAMPLE_RATE};

/// A state-variable filter, which stays smooth while its frequency is swept.
#[derive(Clone, Copy, Default)]
pub struct BandPass([[f32; 2]; 2]);

impl BandPass {
    /// Adds the filtered `from` to `to`. It filters twice, because one pass leaves a hiss around the band.
    pub fn add(&mut self, from: &Mono, to: &mut Mono, (hertz, sharpness, gain): (f32, f32, f32)) {
        let slope = libm::tanf(PI * hertz.min(18_000.0) / SAMPLE_RATE as f32);
        let damping = 1.0 / sharpness;
        let first = 1.0 / (1.0 + slope * (slope + damping));
        let second = slope * first;
        let third = slope * slope * first;
        let kept = 2.0 * first - 1.0;
        let across = 2.0 * second;
        let down = 2.0 * third;
        let pass = |[band, low]: &mut [f32; 2], sample: f32| {
            // The offset keeps silence from sinking into denormal numbers, which are slow.
            let error = sample + 1e-12 - *low;
            let out = first * *band + second * error;
            // Neither value depends on `out`, so the CPU can start the next sample sooner.
            *low = *low + across * *band + down * error;
            *band = kept * *band + across * error;
            out * damping
        };
        let [mut once, mut twice] = self.0;
        for index in 0..from.len() {
            let sample = pass(&mut once, from[index]);
            to[index] += gain * pass(&mut twice, sample);
        }
        self.0 = [once, twice];
    }
}

/// A one-pole filter: 6 dB an octave.
#[derive(Clone, Copy, Default)]
pub struct LowPass(f32);

impl LowPass {
    /// The coefficient for a cutoff frequency.
    pub fn coefficient(hertz: f32) -> f32 {
        1.0 - libm::expf(-TAU * hertz / SAMPLE_RATE as f32)
    }

    #[inline]
    pub fn pass(&mut self, sample: f32, opening: f32) -> f32 {
        self.0 = (1.0 - opening) * self.0 + opening * (sample + 1e-12);
        self.0
    }
}
