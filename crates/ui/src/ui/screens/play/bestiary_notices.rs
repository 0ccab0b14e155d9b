//! Tells the player what they learn about a creature: its tell at first, and its counter when the hints allow.

use std::collections::VecDeque;

use woodlands_core::common::EnemyKind;
use woodlands_core::grid::Ticks;
use woodlands_game::client::{EncounterTracker, View};
use woodlands_game::protocol::Packet;
use woodlands_party::profile::{Advice, Discovery, Familiarity};

use crate::ui::Context;

const SHOWN_FOR: Ticks = Ticks::seconds(8);

#[derive(Default)]
pub struct Discoveries {
    encounters: EncounterTracker,
    /// The new kinds whose tell waits until one is a threat, so that it gives away no disguise.
    untold: Vec<EnemyKind>,
    pending: VecDeque<(EnemyKind, Discovery)>,
    /// How long the first pending message has been shown.
    shown_for: Ticks,
    advice: Advice,
}

impl Discoveries {
    /// Call this after the client has applied the packet.
    pub fn watch(&mut self, view: &View, packet: &Packet, context: &mut Context) {
        if !self.pending.is_empty() && !view.is_held() {
            self.shown_for += Ticks::ONE;
        }
        if self.shown_for >= SHOWN_FOR {
            self.pending.pop_front();
            self.shown_for = Ticks(0);
        }
        let hints = context.hints();
        for (kind, outcome) in self.encounters.update(view, packet) {
            let before = context.known_creatures.of(kind);
            let risen_to = context.learn(kind, outcome);
            let was_advised = before.is_some() && hints.advises(before);
            if !was_advised && hints.advises(context.known_creatures.of(kind)) {
                self.say_first(kind, Discovery::Counter);
            } else if before.is_none() {
                self.untold.push(kind);
            }
            match risen_to {
                Some(Familiarity::Understood) => self.pending.push_back((kind, Discovery::Lore)),
                Some(Familiarity::Mastered) => self.pending.push_back((kind, Discovery::Trick)),
                Some(Familiarity::Glimpsed) | None => {}
            }
        }
        if let Some(&kind) = self.untold.iter().find(|&&kind| self.encounters.is_facing(kind)) {
            self.say_first(kind, Discovery::Tell);
        }
        self.advice.follow(&context.known_creatures, hints);
        self.advice.discovery = self.pending.front().copied();
    }

    /// A tell or a counter is urgent, and replaces whatever else waits to be said about its creature.
    fn say_first(&mut self, kind: EnemyKind, discovery: Discovery) {
        self.untold.retain(|&other| other != kind);
        self.pending.retain(|&(other, _)| other != kind);
        self.pending.push_front((kind, discovery));
        self.shown_for = Ticks(0);
    }

    pub fn advice(&self) -> &Advice {
        &self.advice
    }
}
