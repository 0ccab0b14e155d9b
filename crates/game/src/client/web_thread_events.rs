//! Applies the host's events about the threads that creatures have strung.

use woodlands_core::grid::Segment;

use crate::protocol::{NetworkId, Packet, Replica, SyncEvent, Threads};

impl Threads {
    /// Call this after `replica` has applied the packet.
    pub(super) fn receive(&mut self, packet: &Packet, replica: &Replica) {
        for event in &packet.events {
            if let SyncEvent::Strung { id, thread } = *event {
                self.by_maker.insert(id, thread);
            }
        }
        self.by_maker.retain(|&id, _| replica.creature(id).is_some());
    }

    pub(super) fn of(&self, maker: NetworkId) -> Option<Segment> {
        self.by_maker.get(&maker).copied()
    }
}
