//! Tells the player when they learn more about a creature. At the first meeting, it shows one line of advice.

use std::collections::VecDeque;

use crate::client::{Brushes, View};
use crate::grid::Ticks;
use crate::profile::Insight;
use crate::protocol::Packet;
use crate::rules::EnemyKind;
use crate::ui::Context;

const SHOWN_FOR: Ticks = Ticks::seconds(6);

#[derive(Default)]
pub struct Findings {
    brushes: Brushes,
    untold: VecDeque<(EnemyKind, Insight)>,
    /// How long the first pending message has been shown.
    shown: Ticks,
}

impl Findings {
    /// Call this after the client has applied the packet.
    pub fn watch(&mut self, view: &View, packet: &Packet, context: &mut Context) {
        self.shown = if self.untold.is_empty() { Ticks(0) } else { self.shown + Ticks::ONE };
        if self.shown >= SHOWN_FOR {
            self.untold.pop_front();
            self.shown = Ticks(0);
        }
        for (kind, experience) in self.brushes.watch(view, packet) {
            match context.learn(kind, experience) {
                // Advice on a new creature is urgent, so it goes first.
                Some(Insight::Glimpsed) => {
                    self.untold.push_front((kind, Insight::Glimpsed));
                    self.shown = Ticks(0);
                }
                Some(insight) => self.untold.push_back((kind, insight)),
                None => {}
            }
        }
    }

    pub fn latest(&self) -> Option<(EnemyKind, Insight)> {
        self.untold.front().copied()
    }
}
