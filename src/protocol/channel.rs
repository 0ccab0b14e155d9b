//! The in-process channel between the server and one client.

use std::collections::VecDeque;

use super::{Command, Packet};

/// Commands one way and packets the other, each in order, and each late by the same delay.
#[derive(Debug, Default)]
pub struct Channel {
    pub commands: Lane<Command>,
    pub packets: Lane<Packet>,
}

impl Channel {
    /// A channel that takes `ticks` each way, as a network would.
    #[cfg(test)]
    pub fn delayed(ticks: u64) -> Self {
        Self { commands: Lane { delay: ticks, ..Lane::default() }, packets: Lane { delay: ticks, ..Lane::default() } }
    }
}

/// One direction of a [`Channel`]. Its clock is the number of times it has been drained.
#[derive(Debug)]
pub struct Lane<T> {
    delay: u64,
    clock: u64,
    in_flight: VecDeque<(u64, T)>,
}

impl<T> Lane<T> {
    pub fn send(&mut self, message: T) {
        self.in_flight.push_back((self.clock + self.delay, message));
    }

    /// Takes what has arrived. To be called once a tick.
    pub fn drain(&mut self) -> impl Iterator<Item = T> {
        let arrived = self.in_flight.partition_point(|&(due, _)| due <= self.clock);
        self.clock += 1;
        self.in_flight.drain(..arrived).map(|(_, message)| message)
    }
}

impl<T> Default for Lane<T> {
    fn default() -> Self {
        Self { delay: 0, clock: 0, in_flight: VecDeque::new() }
    }
}
