//! The two filters that everything is made with.

use std::f32::consts::{PI, TAU};

use super::signal::{Mono, RATE};

/// Lets one band through. It is a state-variable filter, which stays smooth while it is swept.
#[derive(Clone, Copy, Default)]
pub struct Resonator([[f32; 2]; 2]);

impl Resonator {
    /// Adds the band of `from` to `to`. It is filtered twice, as once leaves a hiss around it.
    pub fn add(&mut self, from: &Mono, to: &mut Mono, (hertz, sharpness, gain): (f32, f32, f32)) {
        let (slope, damping) = (libm::tanf(PI * hertz.min(18_000.0) / RATE as f32), 1.0 / sharpness);
        let first = 1.0 / (1.0 + slope * (slope + damping));
        let (second, third) = (slope * first, slope * slope * first);
        let (kept, across, down) = (2.0 * first - 1.0, 2.0 * second, 2.0 * third);
        let pass = |[band, low]: &mut [f32; 2], sample: f32| {
            // The offset keeps silence from sinking into denormal numbers, which are slow.
            let error = sample + 1e-12 - *low;
            let out = first * *band + second * error;
            // Neither waits for `out`, so the next sample can begin sooner.
            (*band, *low) = (kept * *band + across * error, *low + across * *band + down * error);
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

/// Takes off what is high, by 6 dB an octave.
#[derive(Clone, Copy, Default)]
pub struct Damper(f32);

impl Damper {
    /// The `opening` that begins to cut at a frequency.
    pub fn opening(hertz: f32) -> f32 {
        1.0 - libm::expf(-TAU * hertz / RATE as f32)
    }

    #[inline]
    pub fn pass(&mut self, sample: f32, opening: f32) -> f32 {
        self.0 = (1.0 - opening) * self.0 + opening * (sample + 1e-12);
        self.0
    }
}
