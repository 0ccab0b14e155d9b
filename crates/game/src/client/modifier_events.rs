//! Applies the host's events about modifiers that fired, shrines that were used and items that were thrown.

use crate::protocol::{ModifierState, Packet, SyncEvent, Throw};

impl ModifierState {
    pub(super) fn receive(&mut self, packet: &Packet) {
        for event in &packet.events {
            match *event {
                SyncEvent::RuleFired { charm } => {
                    self.signs.retain(|&(other, _)| other != charm);
                    self.signs.push((charm, packet.tick));
                }
                SyncEvent::Bargained { tile } => self.spent.push(tile),
                SyncEvent::Thrown { from, at } => self.throw = Some(Throw { from, to: at, when: packet.tick }),
                _ => {}
            }
        }
    }
}
