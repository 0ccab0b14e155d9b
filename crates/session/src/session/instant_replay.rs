//! Keeps the last seconds of a game in memory, so that they can be shown again even if recording failed.

use std::collections::VecDeque;

use woodlands_core::grid::Ticks;
use woodlands_game::client::Client;
use woodlands_game::protocol::Packet;

/// How much free play is kept. Time spent held is kept as well, because the player's mistake came before it.
const FREE_PLAY: Ticks = Ticks::seconds(5);
const MAX_LENGTH: Ticks = Ticks::seconds(120);
/// A hold plays at normal speed for this long after it begins and before the end, and is fast-forwarded in between.
const NORMAL_SPEED_MARGIN: Ticks = Ticks::seconds(1);
const FAST_FORWARD: usize = 8;

/// A second client that runs some seconds behind, and the packets that it has not applied yet.
#[derive(Clone, Debug)]
pub struct InstantReplay {
    pub client: Client,
    /// Each packet, with how long the player had been held at that tick.
    packets: VecDeque<(Packet, Ticks)>,
    /// The number of packets in which the player was free.
    free: u32,
}

impl InstantReplay {
    pub fn new(client: &Client) -> Self {
        Self { client: client.clone(), packets: VecDeque::new(), free: 0 }
    }

    /// `is_held` is whether the packet left the player held.
    pub fn push(&mut self, packet: &Packet, is_held: bool) {
        let so_far = self.packets.back().map_or(Ticks(0), |&(_, held_for)| held_for);
        self.packets.push_back((packet.clone(), if is_held { so_far + Ticks::ONE } else { Ticks(0) }));
        self.free += u32::from(!is_held);
        while self.free > FREE_PLAY.0 || self.remaining() > MAX_LENGTH {
            self.feed_packet();
        }
    }

    /// How far the client is behind.
    pub fn remaining(&self) -> Ticks {
        Ticks(self.packets.len() as u32)
    }

    /// Advances the replay by one displayed tick. Returns false once it has caught up.
    pub fn step(&mut self) -> bool {
        let is_amid_a_hold = self.packets.front().is_some_and(|&(_, held_for)| held_for > NORMAL_SPEED_MARGIN);
        let is_hurried = is_amid_a_hold && self.remaining() > NORMAL_SPEED_MARGIN;
        (0..if is_hurried { FAST_FORWARD } else { 1 }).all(|_| self.feed_packet())
    }

    fn feed_packet(&mut self) -> bool {
        let Some((packet, held_for)) = self.packets.pop_front() else { return false };
        self.free -= u32::from(held_for == Ticks(0));
        self.client.receive(&packet);
        true
    }
}
