//! Audio output on macOS and Windows, through `cpal`.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::Duration;

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{ErrorKind, StreamConfig};
use woodlands_output::audio::{BLOCK, Stereo};

use super::mixer_feed::MixerFeed;
use super::resampler::{MAX_AHEAD, Resampler};

const TIMEOUT: Duration = Duration::from_secs(5);

/// A message from the device's callback thread.
enum DeviceEvent {
    Wants(usize),
    Failed(String),
}

pub fn play(feed: &mut MixerFeed) -> Result<(), String> {
    let (blocks, queue) = mpsc::sync_channel(MAX_AHEAD);
    let (tell, news) = mpsc::sync_channel(64);
    let stream = open(queue, tell)?;
    stream.play().map_err(|error| error.to_string())?;
    feed.succeed();
    // Silence follows the last sound, to push it through the device before that closes.
    let mut wanted = 0;
    let mut most_wanted: usize = 0;
    let mut silence = 0;
    while silence <= 3 * most_wanted {
        for _ in 0..wanted {
            let block = feed.next_block();
            silence = if block.is_some() { 0 } else { silence + 1 };
            blocks.try_send(block.unwrap_or([[0.0; 2]; BLOCK])).ok();
        }
        wanted = match news.recv_timeout(TIMEOUT) {
            Ok(DeviceEvent::Wants(count)) => count,
            Ok(DeviceEvent::Failed(why)) => return Err(why),
            Err(RecvTimeoutError::Timeout | RecvTimeoutError::Disconnected) => {
                return Err("the sound device does not answer".to_owned());
            }
        };
        most_wanted = most_wanted.max(wanted);
    }
    Ok(())
}

/// Opens the device at its own rate and channels, because asking for others would change them for every program.
fn open(queue: Receiver<Stereo>, tell: SyncSender<DeviceEvent>) -> Result<cpal::Stream, String> {
    let device = cpal::default_host().default_output_device().ok_or("there is no sound device")?;
    let config: StreamConfig = device.default_output_config().map_err(|error| error.to_string())?.into();
    let mut resampler = Resampler::new(queue, config.sample_rate, config.channels);
    let tell_failure = tell.clone();
    let fill = move |out: &mut [f32], _: &cpal::OutputCallbackInfo| {
        resampler.fill(out, |count| tell.try_send(DeviceEvent::Wants(count)).is_ok());
    };
    let fail = move |error: cpal::Error| {
        if !matches!(error.kind(), ErrorKind::DeviceChanged | ErrorKind::Xrun | ErrorKind::RealtimeDenied) {
            tell_failure.try_send(DeviceEvent::Failed(error.to_string())).ok();
        }
    };
    device.build_output_stream(config, fill, fail, Some(TIMEOUT)).map_err(|error| error.to_string())
}
