//! Tells the player when they learn more about a creature. At the first meeting, it shows one line of advice.

use std::collections::VecDeque;

use crate::client::{EncounterTracker, View};
use crate::common::EnemyKind;
use crate::grid::Ticks;
use crate::profile::Familiarity;
use crate::protocol::Packet;
use crate::ui::Context;

const SHOWN_FOR: Ticks = Ticks::seconds(6);

#[derive(Default)]
pub struct Discoveries {
    encounters: EncounterTracker,
    pending: VecDeque<(EnemyKind, Familiarity)>,
    /// How long the first pending message has been shown.
    shown_for: Ticks,
}

impl Discoveries {
    /// Call this after the client has applied the packet.
    pub fn watch(&mut self, view: &View, packet: &Packet, context: &mut Context) {
        self.shown_for = if self.pending.is_empty() { Ticks(0) } else { self.shown_for + Ticks::ONE };
        if self.shown_for >= SHOWN_FOR {
            self.pending.pop_front();
            self.shown_for = Ticks(0);
        }
        for (kind, outcome) in self.encounters.update(view, packet) {
            match context.learn(kind, outcome) {
                // Advice on a new creature is urgent, so it goes first.
                Some(Familiarity::Glimpsed) => {
                    self.pending.push_front((kind, Familiarity::Glimpsed));
                    self.shown_for = Ticks(0);
                }
                Some(familiarity) => self.pending.push_back((kind, familiarity)),
                None => {}
            }
        }
    }

    pub fn latest(&self) -> Option<(EnemyKind, Familiarity)> {
        self.pending.front().copied()
    }
}
