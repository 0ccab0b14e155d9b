//! Applies the host's events about the player's flame, nearby lamps and a campfire's wares.

use woodlands_core::common::{Lens, Stats};

use crate::protocol::{FlameState, Lights, Packet, SyncEvent};

impl Lights {
    pub(super) fn receive(&mut self, packet: &Packet) {
        for event in &packet.events {
            match event {
                SyncEvent::FlameChanged(news) => {
                    self.flame = FlameState { lens: news.lens.map(Lens::clamped), ..**news }
                }
                SyncEvent::LampsChanged { lamps } => self.lamps.clone_from(lamps),
                SyncEvent::WaresChanged { wares } => self.wares.clone_from(wares),
                _ => {}
            }
        }
    }

    /// The light that the player's lantern casts when it is open.
    pub(super) fn lens(&self, stats: &Stats) -> Lens {
        self.flame.lens.unwrap_or_else(|| Lens::of(stats))
    }
}
