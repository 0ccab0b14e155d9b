//! The trunks' answer: a dark tail of about two seconds, from eight delays that feed each other.

use super::filter::Damper;
use super::signal::{Mono, RATE, Stereo, decibels};

/// In samples. They are primes, so that no two echoes keep step.
const DELAYS: [usize; 8] = [1_433, 1_949, 2_399, 2_953, 3_571, 4_211, 4_933, 5_779];
/// The seconds in which it falls by 60 dB.
const TAIL: f32 = 2.0;
const DARKNESS: f32 = 0.4;

struct Delay {
    samples: Vec<f32>,
    next: usize,
    kept: f32,
    damper: Damper,
}

pub struct Echo([Delay; 8]);

impl Default for Echo {
    fn default() -> Self {
        Self(DELAYS.map(|length| {
            let kept = decibels(-60.0 * length as f32 / (TAIL * RATE as f32));
            Delay { samples: vec![0.0; length], next: 0, kept, damper: Damper::default() }
        }))
    }
}

impl Echo {
    pub fn add(&mut self, from: &Mono, mix: &mut Stereo) {
        for (sample, frame) in from.iter().zip(mix) {
            let (mut back, mut sum) = ([0.0; 8], 0.0);
            for (index, delay) in self.0.iter_mut().enumerate() {
                back[index] = delay.damper.pass(delay.samples[delay.next], DARKNESS) * delay.kept;
                sum += back[index];
            }
            frame[0] += 0.3 * (back[0] - back[3] + back[4] - back[7]);
            frame[1] += 0.3 * (back[1] - back[2] + back[5] - back[6]);
            for (index, delay) in self.0.iter_mut().enumerate() {
                // A Householder reflection, and then a turn: it loses nothing, and each delay feeds them all.
                delay.samples[delay.next] = sample + back[(index + 3) % 8] - sum / 4.0;
                delay.next = if delay.next + 1 == delay.samples.len() { 0 } else { delay.next + 1 };
            }
        }
    }
}
