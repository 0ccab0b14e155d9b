//! The forest's reverb: a dark tail of about two seconds, from a feedback network of eight delays.

use super::filter::Damper;
use super::signal::{BLOCK, Mono, RATE, Stereo, decibels};

/// In samples. They are primes, so that no two echoes line up.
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

pub struct Reverb([Delay; 8]);

impl Default for Reverb {
    fn default() -> Self {
        Self(DELAYS.map(|length| {
            let kept = decibels(-60.0 * length as f32 / (TAIL * RATE as f32));
            Delay { samples: vec![0.0; length], next: 0, kept, damper: Damper::default() }
        }))
    }
}

impl Delay {
    /// The delay's next output block. No delay is shorter than a block, so all of it has been written.
    fn back(&mut self) -> Mono {
        let (mut block, mut damper) = ([0.0; BLOCK], self.damper);
        let (first, rest) = block.split_at_mut(BLOCK.min(self.samples.len() - self.next));
        first.copy_from_slice(&self.samples[self.next..][..first.len()]);
        rest.copy_from_slice(&self.samples[..rest.len()]);
        for sample in &mut block {
            *sample = damper.pass(*sample, DARKNESS) * self.kept;
        }
        self.damper = damper;
        block
    }

    fn feed(&mut self, block: &Mono) {
        let (first, rest) = block.split_at(BLOCK.min(self.samples.len() - self.next));
        self.samples[self.next..][..first.len()].copy_from_slice(first);
        self.samples[..rest.len()].copy_from_slice(rest);
        self.next = (self.next + BLOCK) % self.samples.len();
    }
}

impl Reverb {
    pub fn add(&mut self, from: &Mono, mix: &mut Stereo) {
        let (back, mut shared) = (self.0.each_mut().map(Delay::back), *from);
        for at in 0..BLOCK {
            let (left, right) = (
                [back[0][at] + back[4][at], back[3][at] + back[7][at]],
                [back[1][at] + back[5][at], back[2][at] + back[6][at]],
            );
            mix[at][0] += 0.3 * (left[0] - left[1]);
            mix[at][1] += 0.3 * (right[0] - right[1]);
            shared[at] -= (left[0] + left[1] + right[0] + right[1]) / 4.0;
        }
        for (index, delay) in self.0.iter_mut().enumerate() {
            // A Householder reflection and a rotation: no energy is lost, and each delay feeds all the others.
            let mut block = back[(index + 3) % 8];
            for at in 0..BLOCK {
                block[at] += shared[at];
            }
            delay.feed(&block);
        }
    }
}
