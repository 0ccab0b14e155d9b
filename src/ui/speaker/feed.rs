//! What a device plays: a mixer, and the orders that come for it.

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

    /// The next samples, with every order so far in them. `None` once there is nothing more to hear.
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

    /// Drops all that was to be played, which would be late by the time that a device came.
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
