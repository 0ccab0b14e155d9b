//! Fills a device's buffers from the mixed blocks, at the device's own rate, and says how far ahead to mix.

use std::sync::mpsc::Receiver;

use woodlands_output::audio::{BLOCK, SAMPLE_RATE, Stereo};

/// The fewest blocks that are mixed ahead of the device, which is 24 ms, and the most, which is a second.
const MIN_AHEAD: usize = 18;
pub const MAX_AHEAD: usize = SAMPLE_RATE as usize / BLOCK;

pub struct Resampler {
    queue: Receiver<Stereo>,
    channels: usize,
    /// How many of our samples pass in one of the device's.
    step: f32,
    block: std::array::IntoIter<[f32; 2], BLOCK>,
    /// The two samples that it is between, and how far.
    around: [[f32; 2]; 2],
    part: f32,
    /// How many blocks should be ready, and how many are queued or have been asked for.
    ahead: usize,
    ordered: usize,
}

impl Resampler {
    /// The device's first request is filled with silence, because nothing is mixed until its size is known.
    pub fn new(queue: Receiver<Stereo>, sample_rate: u32, channels: u16) -> Self {
        Self {
            queue,
            channels: usize::from(channels.max(1)),
            step: SAMPLE_RATE as f32 / sample_rate.max(1) as f32,
            block: [[0.0; 2]; BLOCK].into_iter(),
            around: [[0.0; 2]; 2],
            part: 0.0,
            ahead: MIN_AHEAD,
            ordered: 0,
        }
    }

    /// Fills `out`, then asks `order` for more blocks. That returns whether the order was taken.
    pub fn fill(&mut self, out: &mut [f32], order: impl FnOnce(usize) -> bool) {
        out.fill(0.0);
        for frame in out.chunks_mut(self.channels) {
            let ears = self.next();
            match frame.first_chunk_mut::<2>() {
                Some(pair) => *pair = ears,
                None => frame.fill(f32::midpoint(ears[0], ears[1])),
            }
        }
        // Two requests are kept ready. One large request, as the first often is, is forgotten by degrees.
        let request = ((out.len() / self.channels) as f32 * self.step / BLOCK as f32).ceil() as usize;
        self.ahead = (2 * request).max(self.ahead - 1).clamp(MIN_AHEAD, MAX_AHEAD);
        let wanted = self.ahead.saturating_sub(self.ordered);
        if order(wanted) {
            self.ordered += wanted;
        }
    }

    fn next(&mut self) -> [f32; 2] {
        self.part += self.step;
        while self.part >= 1.0 {
            self.part -= 1.0;
            self.around = [self.around[1], self.take().unwrap_or(self.around[1])];
        }
        let [from, to] = self.around;
        [0, 1].map(|ear| from[ear] + (to[ear] - from[ear]) * self.part)
    }

    fn take(&mut self) -> Option<[f32; 2]> {
        if self.block.len() == 0 {
            self.block = self.queue.try_recv().ok()?.into_iter();
            self.ordered = self.ordered.saturating_sub(1);
        }
        self.block.next()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Plays a rising ramp, in which a gap shows as a sample that does not rise. Returns how far ahead it ends.
    fn play_ramp(sample_rate: u32, channels: u16, requests: &[usize]) -> usize {
        let (blocks, queue) = std::sync::mpsc::sync_channel::<Stereo>(MAX_AHEAD);
        let mut level = 0.0_f32;
        let mut rise = |_: usize| {
            level += 1.0;
            [level; 2]
        };
        let mut mix = |count: usize| (0..count).all(|_| blocks.try_send(std::array::from_fn(&mut rise)).is_ok());
        let mut played = Vec::new();
        let mut resampler = Resampler::new(queue, sample_rate, channels);
        for frames in requests {
            let mut out = vec![0.0; frames * usize::from(channels)];
            resampler.fill(&mut out, &mut mix);
            played.extend(out.into_iter().step_by(channels.into()));
        }
        let ramp = &played[requests[0] + 4..];
        assert!(ramp.is_sorted_by(|before, after| before < after), "{requests:?} at {sample_rate} Hz");
        resampler.ordered
    }

    #[test]
    fn a_device_that_asks_for_much_at_once_has_no_gaps() {
        for (sample_rate, channels, frames) in
            [(48_000, 2, 480), (44_100, 2, 4096), (16_000, 1, 1024), (96_000, 6, 8192)]
        {
            play_ramp(sample_rate, channels, &[frames; 8]);
        }
    }

    #[test]
    fn one_large_request_adds_no_lasting_delay() {
        assert_eq!(play_ramp(48_000, 2, &[[2048].as_slice(), &[480; 60]].concat()), MIN_AHEAD);
    }
}
