//! Audio output on macOS and Windows, through `cpal`.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::Duration;

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{ErrorKind, StreamConfig};

use super::mixer_feed::MixerFeed;
use crate::audio::{BLOCK, RATE, Stereo};

/// The blocks that are mixed ahead of the device: 24 ms, which is two of its usual requests.
const AHEAD: usize = 18;
const TIMEOUT: Duration = Duration::from_secs(5);

/// A message from the device's callback thread.
enum DeviceEvent {
    Took(usize),
    Failed(String),
}

pub fn play(feed: &mut MixerFeed) -> Result<(), String> {
    let (blocks, queue) = mpsc::sync_channel(AHEAD);
    let (tell, news) = mpsc::sync_channel(64);
    let stream = open(queue, tell)?;
    stream.play().map_err(|error| error.to_string())?;
    feed.succeed();
    // Silence follows the last sound, to push it through the device before that closes.
    let mut wanted = AHEAD;
    let mut silence = 0;
    while silence < 3 * AHEAD {
        for _ in 0..wanted {
            let block = feed.next_block();
            silence = if block.is_some() { 0 } else { silence + 1 };
            blocks.try_send(block.unwrap_or([[0.0; 2]; BLOCK])).ok();
        }
        wanted = match news.recv_timeout(TIMEOUT) {
            Ok(DeviceEvent::Took(count)) => count,
            Ok(DeviceEvent::Failed(why)) => return Err(why),
            Err(RecvTimeoutError::Timeout | RecvTimeoutError::Disconnected) => {
                return Err("the sound device does not answer".to_owned());
            }
        };
    }
    Ok(())
}

/// Opens the device at its own rate and channels, because asking for others would change them for every program.
fn open(queue: Receiver<Stereo>, tell: SyncSender<DeviceEvent>) -> Result<cpal::Stream, String> {
    let device = cpal::default_host().default_output_device().ok_or("there is no sound device")?;
    let config: StreamConfig = device.default_output_config().map_err(|error| error.to_string())?.into();
    let channels = usize::from(config.channels.max(1));
    let step = RATE as f32 / config.sample_rate as f32;
    let mut resampler = Resampler::new(queue);
    let tell_failure = tell.clone();
    let fill = move |out: &mut [f32], _: &cpal::OutputCallbackInfo| {
        out.fill(0.0);
        for frame in out.chunks_mut(channels) {
            match (resampler.next(step), frame) {
                ([left, right], [first, second, ..]) => (*first, *second) = (left, right),
                ([left, right], frame) => frame.fill(f32::midpoint(left, right)),
            }
        }
        if tell.try_send(DeviceEvent::Took(resampler.taken)).is_ok() {
            resampler.taken = 0;
        }
    };
    let fail = move |error: cpal::Error| {
        if !matches!(error.kind(), ErrorKind::DeviceChanged | ErrorKind::Xrun | ErrorKind::RealtimeDenied) {
            tell_failure.try_send(DeviceEvent::Failed(error.to_string())).ok();
        }
    };
    device.build_output_stream(config, fill, fail, Some(TIMEOUT)).map_err(|error| error.to_string())
}

/// Reads the mixed blocks at another rate.
struct Resampler {
    queue: Receiver<Stereo>,
    block: std::array::IntoIter<[f32; 2], BLOCK>,
    /// The two samples that it is between, and how far.
    around: [[f32; 2]; 2],
    part: f32,
    /// The blocks that have yet to be replaced.
    taken: usize,
}

impl Resampler {
    fn new(queue: Receiver<Stereo>) -> Self {
        Self { queue, block: [[0.0; 2]; BLOCK].into_iter(), around: [[0.0; 2]; 2], part: 0.0, taken: 0 }
    }

    fn next(&mut self, step: f32) -> [f32; 2] {
        self.part += step;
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
            self.taken += 1;
        }
        self.block.next()
    }
}
