//! The forest's reverb: a dark tail of about two seconds, from a feedback network of eight delays.

use super::filter::LowPass;
use super::sample_math::{BLOCK, Mono, SAMPLE_RATE, Stereo, decibels};

/// In samples. They are primes, so that no two echoes line up.
const DELAYS: [usize; 8] = [1_433, 1_949, 2_399, 2_953, 3_571, 4_211, 4_933, 5_779];
/// The seconds in which it falls by 60 dB.
const TAIL: f32 = 2.0;
const DAMPING: f32 = 0.4;

struct Delay {
    samples: Vec<f32>,
    next: usize,
    feedback: f32,
    damper: LowPass,
}

pub struct Reverb([Delay; 8]);

impl Default for Reverb {
    fn default() -> Self {
        Self(DELAYS.map(|length| {
            let kept = decibels(-60.0 * length as f32 / (TAIL * SAMPLE_RATE as f32));
            Delay { samples: vec![0.0; length], next: 0, feedback: kept, damper: LowPass::default() }
        }))
    }
}

impl Delay {
    /// The delay's next output block. No delay is shorter than a block, so all of it has been written.
    fn read(&mut self) -> Mono {
        let mut block = [0.0; BLOCK];
        let mut damper = self.damper;
        let (first, rest) = block.split_at_mut(BLOCK.min(self.samples.len() - self.next));
        first.copy_from_slice(&self.samples[self.next..][..first.len()]);
        rest.copy_from_slice(&self.samples[..rest.len()]);
        for sample in &mut block {
            *sample = damper.pass(*sample, DAMPING) * self.feedback;
        }
        self.damper = damper;
        block
    }

    fn write(&mut self, block: &Mono) {
        let (first, rest) = block.split_at(BLOCK.min(self.samples.len() - self.next));
        self.samples[self.next..][..first.len()].copy_from_slice(first);
        self.samples[..rest.len()].copy_from_slice(rest);
        self.next = (self.next + BLOCK) % self.samples.len();
    }
}

impl Reverb {
    pub fn add(&mut self, from: &Mono, mix: &mut Stereo) {
        let back = self.0.each_mut().map(Delay::read);
        let mut shared = *from;
        for at in 0..BLOCK {
            let left = [back[0][at] + back[4][at], back[3][at] + back[7][at]];
            let right = [back[1][at] + back[5][at], back[2][at] + back[6][at]];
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
            delay.write(&block);
        }
    }
}
