//! Plays the game's sound for the screens. Nothing here blocks, because the device has its own thread.

mod feed;
#[cfg(any(target_os = "macos", target_os = "windows"))]
mod native;
#[cfg(target_os = "linux")]
mod pulse;
mod trouble;

use std::sync::mpsc::{self, SyncSender};

use crate::client::View;
use crate::profile::Settings;
use crate::sound::{Order, SoundMoment, Tune};
use feed::Feed;
use trouble::Trouble;

/// How many commands may be queued for the device. More are dropped.
const QUEUE: usize = 128;

/// The audio backend of one operating system.
#[derive(Clone, Copy)]
struct Device {
    /// A quick check for the device, so that no thread is started on a computer without one.
    find: fn() -> Result<(), String>,
    /// Plays a feed until it falls idle, or says why it cannot.
    play: fn(&mut Feed) -> Result<(), String>,
}

#[cfg(any(target_os = "macos", target_os = "windows"))]
const DEVICE: Device = Device { find: || Ok(()), play: native::play };
#[cfg(target_os = "linux")]
const DEVICE: Device = Device { find: pulse::find, play: pulse::play };
#[cfg(not(any(target_os = "linux", target_os = "macos", target_os = "windows")))]
const DEVICE: Device = Device { find: || Err("the game has no sound for this system".to_owned()), play: |_| Ok(()) };

/// The default one has no device, and is silent.
#[derive(Default)]
pub struct Speaker {
    device: Option<Device>,
    /// Whether `--mute` was given, and whether this is an SSH login.
    pub(super) is_muted_for_now: bool,
    pub(super) is_remote: bool,
    /// In percent. It is 0 while muted.
    volume: u32,
    /// The channel to the device's thread, which starts with the first sound.
    orders: Option<SyncSender<Order>>,
    trouble: Trouble,
}

impl Speaker {
    /// This computer's speaker. `is_set` says whether an environment variable is set.
    pub fn of_system(is_muted_for_now: bool, is_set: impl Fn(&str) -> bool) -> Self {
        let is_remote = ["SSH_CONNECTION", "SSH_CLIENT", "SSH_TTY"].into_iter().any(is_set);
        Self { device: Some(DEVICE), is_muted_for_now, is_remote, ..Self::default() }
    }

    /// A speaker whose commands go to the test, and not to a device.
    #[cfg(test)]
    pub(super) fn overheard(self) -> (Self, mpsc::Receiver<Order>) {
        let (orders, heard) = mpsc::sync_channel(10_000);
        (Self { device: None, orders: Some(orders), ..self }, heard)
    }

    pub(super) fn is_on(&self, settings: &Settings) -> bool {
        !self.is_muted_for_now && if self.is_remote { settings.sound_over_ssh } else { settings.sound }
    }

    pub(super) fn follow(&mut self, settings: &Settings) {
        let volume = if self.is_on(settings) { settings.volume } else { 0 };
        if std::mem::replace(&mut self.volume, volume) != volume {
            self.send(if volume == 0 { Order::Hush } else { Order::Volume(volume) });
        }
    }

    /// Plays the sounds of the tick that has just run.
    pub(super) fn hear(&mut self, view: &View) {
        if !self.trouble.is_fresh() && self.wake() {
            self.send(Order::Hear(SoundMoment::of(view)));
        }
    }

    pub(super) fn play(&mut self, tune: Tune) {
        if self.wake() {
            self.send(Order::Play(tune));
        }
    }

    /// Ends the game's cues, and lets their last sounds die away.
    pub(super) fn let_ring(&self) {
        if self.volume > 0 {
            self.send(Order::Hear(SoundMoment::default()));
        }
    }

    pub(super) fn hush(&self) {
        self.send(Order::Hush);
    }

    /// Why the device was silent when it was last tried.
    pub(super) fn trouble(&self) -> Option<String> {
        self.trouble.why()
    }

    /// Whether sound can be played. Starts the device's thread the first time that it can.
    fn wake(&mut self) -> bool {
        let is_found = |device: &mut Device| (device.find)().map_err(|why| self.trouble.report(why)).is_ok();
        if let Some(device) = self.device.take_if(|device| self.volume > 0 && is_found(device)) {
            let ((orders, queue), volume, trouble) = (mpsc::sync_channel(QUEUE), self.volume, self.trouble.clone());
            let thread = std::thread::Builder::new().name("sound".to_owned());
            self.orders = thread.spawn(move || serve(device, Feed::new(queue, volume, trouble))).ok().map(|_| orders);
        }
        self.volume > 0 && self.orders.is_some()
    }

    fn send(&self, order: Order) {
        if let Some(orders) = &self.orders {
            // A device that has stalled loses sounds, and the game goes on.
            orders.try_send(order).ok();
        }
    }
}

/// Holds the device only while there is something to hear, so that a quiet menu costs nothing.
fn serve(device: Device, mut feed: Feed) {
    while feed.wait_for_sound() {
        if let Err(why) = (device.play)(&mut feed) {
            feed.fail(why);
        }
    }
}
