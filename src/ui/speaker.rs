//! Plays the game's sound for the screens. Nothing here blocks, because the device has its own thread.

#[cfg(any(target_os = "macos", target_os = "windows"))]
mod cpal_device;
mod device_error;
mod mixer_feed;
#[cfg(target_os = "linux")]
mod pulse_device;

use std::sync::mpsc::{self, SyncSender};

use crate::audio::{CueFrame, MixerCommand, Tune};
use crate::client::View;
use crate::profile::Settings;
use device_error::DeviceError;
use mixer_feed::MixerFeed;

/// How many commands may be queued for the device. More are dropped.
const QUEUE: usize = 128;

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
    pub(super) fn captured(self) -> (Self, mpsc::Receiver<MixerCommand>) {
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
        if !self.device_error.is_recent() && self.ensure_started() {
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

    /// Why the device was silent when it was last tried.
    pub(super) fn device_error(&self) -> Option<String> {
        self.device_error.message()
    }

    /// Whether sound can be played. Starts the device's thread the first time that it can.
    fn ensure_started(&mut self) -> bool {
        let is_found = |device: &mut Device| (device.find)().map_err(|why| self.device_error.report(why)).is_ok();
        if let Some(device) = self.device.take_if(|device| self.volume > 0 && is_found(device)) {
            let (commands, queue) = mpsc::sync_channel(QUEUE);
            let volume = self.volume;
            let device_error = self.device_error.clone();
            let thread = std::thread::Builder::new().name("sound".to_owned());
            self.commands =
                thread.spawn(move || serve(device, MixerFeed::new(queue, volume, device_error))).ok().map(|_| commands);
        }
        self.volume > 0 && self.commands.is_some()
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
