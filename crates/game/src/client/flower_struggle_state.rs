//! The flower drag controller: the client's copy of the struggle against a flower.

use woodlands_core::common::{Stats, Tuning, TuningKey};
use woodlands_core::grid::{Ratio, Ticks};

use crate::protocol::{FlowerDrag, Packet, SyncEvent};

static STRUGGLE_GAP: TuningKey<Ticks> = TuningKey::named("flower.struggle_gap");

/// Counts a press at once and drains by itself, so that the bar never waits for the server.
impl FlowerDrag {
    pub(super) fn receive(&mut self, packet: &Packet) {
        let mut drain = self.drain_rate;
        for event in &packet.events {
            match *event {
                SyncEvent::DragStarted { flower, drain_rate } => {
                    *self = Self { active: true, flower, drain_rate, ..Self::default() };
                    drain = Ratio::ZERO;
                }
                SyncEvent::DragProgress { progress } => self.progress = progress,
                SyncEvent::DragEnded => *self = Self::default(),
                _ => {}
            }
        }
        self.progress = (self.progress - drain).clamped();
    }

    /// Whether a press counts. One that the server would ignore is not worth sending.
    pub(super) fn press(&mut self, now: Ticks, stats: &Stats, tuning: &Tuning) -> bool {
        let counts = self.active && now >= self.next_press;
        if counts {
            self.next_press = now + tuning.get(&STRUGGLE_GAP);
            self.progress = (self.progress + stats.struggle).clamped();
        }
        counts
    }
}
