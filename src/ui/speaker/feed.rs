//! The source of samples for an audio device: a mixer and its queue of commands.

use std::sync::mpsc::{Receiver, TryRecvError};

use super::trouble::Trouble;
use crate::sound::{Mixer, Order, Stereo};

pub struct Feed {
    orders: Receiver<Order>,
    mixer: Mixer,
    volume: u32,
    trouble: Trouble,
}

impl Feed {
    pub fn new(orders: Receiver<Order>, volume: u32, trouble: Trouble) -> Self {
        Self { orders, mixer: Mixer::new(volume), volume, trouble }
    }

    /// Sleeps until there is something to play. False once the game has closed.
    pub fn wait_for_sound(&mut self) -> bool {
        while self.mixer.is_idle() {
            match self.orders.recv() {
                Ok(Order::Hush) => {}
                Ok(order) => self.obey(&order),
                Err(_) => return false,
            }
        }
        true
    }

    /// The next samples, after applying all queued commands. `None` when there is nothing more to play.
    pub fn next_block(&mut self) -> Option<Stereo> {
        loop {
            match self.orders.try_recv() {
                Ok(order) => self.obey(&order),
                Err(TryRecvError::Empty) => return (!self.mixer.is_idle()).then(|| self.mixer.next_block()),
                Err(TryRecvError::Disconnected) => {
                    self.mixer = Mixer::new(0);
                    return None;
                }
            }
        }
    }

    /// The device has opened.
    pub fn succeed(&self) {
        self.trouble.clear();
    }

    /// Drops all queued sound, which would be late by the time that a device is available.
    pub fn fail(&mut self, why: String) {
        while let Ok(order) = self.orders.try_recv() {
            self.obey(&order);
        }
        self.mixer = Mixer::new(self.volume);
        self.trouble.report(why);
    }

    fn obey(&mut self, order: &Order) {
        if let Order::Volume(volume) = *order {
            self.volume = volume;
        }
        self.mixer.obey(order);
    }
}
