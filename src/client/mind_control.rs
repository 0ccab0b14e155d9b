//! The Mindcontroller, as the client keeps it.

use serde::{Deserialize, Serialize};

use crate::grid::Ratio;
use crate::protocol::{Debuff, Entity, NetworkId, Packet, SyncEvent};

/// Shows the level that it is sent, and never counts: only the server stops a Mindcontroller.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct MindControl {
    /// The debuff's own id, and its Stalker's.
    attached: Option<(NetworkId, NetworkId)>,
    pub level: Ratio,
    pub is_controlled: bool,
}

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
    pub fn master(&self) -> Option<NetworkId> {
        self.attached.filter(|_| self.is_controlled).map(|(_, stalker)| stalker)
    }
}
