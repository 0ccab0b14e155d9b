//! What a device plays: a mixer, and the orders that come for it.

use std::sync::mpsc::{Receiver, TryRecvError};
use std::sync::{Arc, Mutex};
use std::time::Instant;

use crate::sound::{Mixer, Order, Stereo};

pub struct Feed {
    orders: Receiver<Order>,
    mixer: Mixer,
    volume: u32,
    trouble: Arc<Mutex<Option<String>>>,
}

impl Feed {
    pub fn new(orders: Receiver<Order>, volume: u32, trouble: Arc<Mutex<Option<String>>>) -> Self {
        Self { orders, mixer: Mixer::new(volume), volume, trouble }
    }

    /// Sleeps until there is something to play, and lets a game's ticks go by until a time. False once the game has
    /// closed.
    pub fn wait_for_sound(&mut self, resting_until: Instant) -> bool {
        while self.mixer.is_idle() {
            match self.orders.recv() {
                Ok(Order::Hear(_)) if Instant::now() < resting_until => {}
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
        self.report(None);
    }

    /// Drops all that was to be played, which would be late by the time that a device came.
    pub fn fail(&mut self, why: String) {
        while let Ok(order) = self.orders.try_recv() {
            self.obey(&order);
        }
        self.mixer = Mixer::new(self.volume);
        self.report(Some(why));
    }

    fn obey(&mut self, order: &Order) {
        if let Order::Volume(volume) = *order {
            self.volume = volume;
        }
        self.mixer.obey(order);
    }

    fn report(&self, why: Option<String>) {
        if let Ok(mut trouble) = self.trouble.lock() {
            *trouble = why;
        }
    }
}
