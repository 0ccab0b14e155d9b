//! The mind control controller: the client's copy of the Mindcontroller debuff.

use crate::protocol::{Debuff, Entity, MindControl, NetworkId, Packet, SyncEvent};

/// Only stores the level that the host sends. The server alone ends a Mindcontroller.
impl MindControl {
    pub fn receive(&mut self, packet: &Packet) {
        for event in &packet.events {
            match *event {
                SyncEvent::EntitySpawned { id, entity: Entity::Debuff { kind: Debuff::Mindcontroller, source } } => {
                    self.attached = Some((id, source));
                }
                SyncEvent::MindControlLevel { level } => self.level = level,
                SyncEvent::MindControlled => self.is_controlled = true,
                SyncEvent::EntityDespawned { id } if self.attached.is_some_and(|(own, _)| own == id) => {
                    *self = Self::default();
                }
                _ => {}
            }
        }
    }

    /// The Stalker that has control.
    pub fn controller(&self) -> Option<NetworkId> {
        self.attached.filter(|_| self.is_controlled).map(|(_, stalker)| stalker)
    }
}
