//! The source of samples for an audio device: a mixer and its queue of commands.

use std::sync::mpsc::{Receiver, TryRecvError};
use std::time::Instant;

use woodlands_output::audio::{Mixer, MixerCommand, Stereo};

use super::device_error::DeviceError;

pub struct MixerFeed {
    commands: Receiver<MixerCommand>,
    mixer: Mixer,
    volume: u32,
    device_error: DeviceError,
    /// Whether the speaker has let go of the device, so that the last sounds are fading out.
    is_closing: bool,
}

impl MixerFeed {
    pub fn new(commands: Receiver<MixerCommand>, volume: u32, device_error: DeviceError) -> Self {
        Self { commands, mixer: Mixer::new(volume), volume, device_error, is_closing: false }
    }

    /// Sleeps until there is something to play. False once the speaker has let go of the device.
    pub fn wait_for_sound(&mut self) -> bool {
        while self.mixer.is_idle() {
            match self.commands.recv() {
                Ok(MixerCommand::Silence) => {}
                Ok(command) => self.apply(&command),
                Err(_) => return false,
            }
        }
        true
    }

    /// The next samples, after applying all queued commands. `None` when there is nothing more to play.
    pub fn next_block(&mut self) -> Option<Stereo> {
        loop {
            match self.commands.try_recv() {
                Ok(command) => self.apply(&command),
                Err(TryRecvError::Disconnected) if !self.is_closing => {
                    self.is_closing = true;
                    self.mixer.apply(&MixerCommand::Silence);
                }
                Err(_) => return (!self.mixer.is_idle()).then(|| self.mixer.next_block()),
            }
        }
    }

    /// The device has opened.
    pub fn succeed(&self) {
        self.device_error.clear();
    }

    /// Drops all queued sound, which would be late by the time that a device is available.
    pub fn fail(&mut self, why: String) {
        while let Ok(command) = self.commands.try_recv() {
            self.apply(&command);
        }
        self.mixer = Mixer::new(self.volume);
        self.device_error.report(why, Instant::now());
    }

    fn apply(&mut self, command: &MixerCommand) {
        if let MixerCommand::Volume(volume) = *command {
            self.volume = volume;
        }
        self.mixer.apply(command);
    }
}
