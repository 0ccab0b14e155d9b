//! The last seconds of a game, kept in memory so that they can be shown again whatever the disk does.

use std::collections::VecDeque;

use crate::client::Client;
use crate::grid::Ticks;
use crate::protocol::Packet;

const LENGTH: Ticks = Ticks::seconds(5);

/// A second client that runs some seconds late, and the packets that it has yet to be given.
#[derive(Clone, Debug)]
pub struct LastSeconds {
    pub client: Client,
    pub packets: VecDeque<Packet>,
}

impl LastSeconds {
    pub fn new(client: &Client) -> Self {
        Self { client: client.clone(), packets: VecDeque::new() }
    }

    pub fn push(&mut self, packet: &Packet) {
        self.packets.push_back(packet.clone());
        if self.packets.len() > LENGTH.0 as usize {
            self.step();
        }
    }

    /// Gives the client its next packet. False once it has caught up.
    pub fn step(&mut self) -> bool {
        self.packets.pop_front().map(|packet| self.client.receive(&packet)).is_some()
    }
}
