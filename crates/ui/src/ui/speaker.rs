//! Plays the game's sound for the screens. Playing never blocks, because the device has its own thread.

#[cfg(any(target_os = "macos", target_os = "windows"))]
mod cpal_device;
mod device_error;
mod mixer_feed;
#[cfg(target_os = "linux")]
mod pulse_device;
#[cfg(any(target_os = "macos", target_os = "windows", test))]
mod resampler;

use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::{Duration, Instant};

use device_error::DeviceError;
use mixer_feed::MixerFeed;
use woodlands_game::client::View;
use woodlands_output::audio::{CueFrame, MixerCommand, Tune};
use woodlands_party::profile::Settings;

/// How many commands may be queued for the device. More are dropped.
const QUEUE: usize = 128;
/// The longest wait for the device to close. It takes about a tenth of a second, unless it has stalled.
const RELEASE_TIMEOUT: Duration = Duration::from_secs(1);

/// The audio backend of one operating system.
#[derive(Clone, Copy)]
struct Device {
    /// A quick check for the device, so that no thread is started on a computer without one.
    find: fn() -> Result<(), String>,
    /// Plays a feed until it falls idle, or says why it cannot.
    play: fn(&mut MixerFeed) -> Result<(), String>,
}

#[cfg(any(target_os = "macos", target_os = "windows"))]
const DEVICE: Device = Device { find: || Ok(()), play: cpal_device::play };
#[cfg(target_os = "linux")]
const DEVICE: Device = Device { find: pulse_device::find, play: pulse_device::play };
#[cfg(not(any(target_os = "linux", target_os = "macos", target_os = "windows")))]
const DEVICE: Device = Device { find: || Err("the game has no sound for this system".to_owned()), play: |_| Ok(()) };

/// The default one has no device, and is silent.
#[derive(Default)]
pub struct Speaker {
    device: Option<Device>,
    /// Whether `--mute` was given, and whether this is an SSH login.
    pub(super) is_muted_by_flag: bool,
    pub(super) is_remote: bool,
    /// In percent. It is 0 while muted.
    volume: u32,
    /// The channel to the device's thread, which starts with the first sound.
    commands: Option<SyncSender<MixerCommand>>,
    /// Disconnects when that thread ends.
    thread_alive: Option<Receiver<()>>,
    device_error: DeviceError,
}

impl Speaker {
    /// This computer's speaker. `is_set` says whether an environment variable is set.
    pub fn of_system(is_muted_for_now: bool, is_set: impl Fn(&str) -> bool) -> Self {
        let is_remote = ["SSH_CONNECTION", "SSH_CLIENT", "SSH_TTY"].into_iter().any(is_set);
        Self { device: Some(DEVICE), is_muted_by_flag: is_muted_for_now, is_remote, ..Self::default() }
    }

    /// A speaker whose commands go to the test, and not to a device.
    #[cfg(test)]
    pub(super) fn captured(self) -> (Self, Receiver<MixerCommand>) {
        let (commands, receiver) = mpsc::sync_channel(10_000);
        (Self { device: None, commands: Some(commands), ..self }, receiver)
    }

    pub(super) fn is_on(&self, settings: &Settings) -> bool {
        !self.is_muted_by_flag && if self.is_remote { settings.sound_over_ssh } else { settings.sound }
    }

    pub(super) fn apply_settings(&mut self, settings: &Settings) {
        let volume = if self.is_on(settings) { settings.volume } else { 0 };
        if std::mem::replace(&mut self.volume, volume) != volume {
            self.send(if volume == 0 { MixerCommand::Silence } else { MixerCommand::Volume(volume) });
        }
    }

    /// Plays the sounds of the tick that has just run.
    pub(super) fn play_tick(&mut self, view: &View) {
        if !self.device_error.is_recent(Instant::now()) && self.ensure_started() {
            self.send(MixerCommand::Cues(CueFrame::of(view)));
        }
    }

    pub(super) fn play(&mut self, tune: Tune) {
        if self.ensure_started() {
            self.send(MixerCommand::Play(tune));
        }
    }

    /// Ends the game's cues, and lets their last sounds die away.
    pub(super) fn fade_out(&self) {
        if self.volume > 0 {
            self.send(MixerCommand::Cues(CueFrame::default()));
        }
    }

    pub(super) fn silence(&self) {
        self.send(MixerCommand::Silence);
    }

    /// Fades out and waits for the device to close, as a stopped process would keep it busy. The next sound opens it.
    pub(super) fn release(&mut self) {
        if let Some(thread_alive) = self.thread_alive.take() {
            self.commands = None;
            thread_alive.recv_timeout(RELEASE_TIMEOUT).ok();
        }
    }

    /// Why the device was silent when it was last tried.
    pub(super) fn device_error(&self) -> Option<String> {
        self.device_error.message()
    }

    /// Whether sound can be played. Starts the device's thread if it can, and if that is not running.
    fn ensure_started(&mut self) -> bool {
        if let Some(device) = self.device.filter(|_| self.volume > 0 && self.commands.is_none())
            && let Err(why) = (device.find)().and_then(|()| self.start(device))
        {
            self.device_error.report(why, Instant::now());
        }
        self.volume > 0 && self.commands.is_some()
    }

    fn start(&mut self, device: Device) -> Result<(), String> {
        let (commands, queue) = mpsc::sync_channel(QUEUE);
        let (alive, thread_alive) = mpsc::channel();
        let volume = self.volume;
        let device_error = self.device_error.clone();
        let run = move || {
            serve(device, MixerFeed::new(queue, volume, device_error));
            drop(alive);
        };
        std::thread::Builder::new().name("sound".to_owned()).spawn(run).map_err(|error| error.to_string())?;
        self.commands = Some(commands);
        self.thread_alive = Some(thread_alive);
        Ok(())
    }

    fn send(&self, command: MixerCommand) {
        if let Some(commands) = &self.commands {
            // A device that has stalled loses sounds, and the game goes on.
            commands.try_send(command).ok();
        }
    }
}

/// Holds the device only while there is something to hear, so that a quiet menu costs nothing.
fn serve(device: Device, mut feed: MixerFeed) {
    while feed.wait_for_sound() {
        if let Err(why) = (device.play)(&mut feed) {
            feed.fail(why);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::*;

    #[test]
    fn a_released_device_is_closed_and_the_next_sound_opens_it_again() {
        static CLOSED: AtomicUsize = AtomicUsize::new(0);
        let play = |feed: &mut MixerFeed| {
            while feed.next_block().is_some() {}
            CLOSED.fetch_add(1, Ordering::SeqCst);
            Ok(())
        };
        let mut speaker = Speaker { device: Some(Device { find: || Ok(()), play }), volume: 100, ..Speaker::default() };
        for times in 1..=2 {
            speaker.play(Tune::Title);
            // The test waits for the thread itself, so that a busy machine cannot fail it.
            let thread_alive = speaker.thread_alive.replace(mpsc::channel().1);
            speaker.release();
            assert!(speaker.commands.is_none() && thread_alive.is_some_and(|it| it.recv().is_err()));
            assert_eq!(CLOSED.load(Ordering::SeqCst), times);
        }
    }
}
