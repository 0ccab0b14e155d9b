//! The index from our stable ids to specs' entities, which differ after a restore.

use std::collections::{BTreeMap, BTreeSet};

use specs::Entity;

use crate::protocol::NetworkId;

#[derive(Default)]
pub struct Roster {
    /// Players take their numbers from here too.
    pub next_id: NetworkId,
    /// Every enemy and debuff.
    pub living: BTreeMap<NetworkId, Entity>,
    /// Those with `IsAwake`, in the order of their ids, which is the order that they act in.
    pub awake: Vec<(NetworkId, Entity)>,
    /// The others, by their `x`.
    pub sleepers: BTreeSet<(i64, NetworkId)>,
    /// What ends with this tick.
    pub despawned: Vec<NetworkId>,
    /// Whether a player has reached another tile since the sleepers were last looked at.
    pub must_wake: bool,
    /// Whether an entity was born or ended this tick.
    pub has_changed: bool,
}

impl Roster {
    pub fn take_id(&mut self) -> NetworkId {
        let id = self.next_id;
        self.next_id.0 = id.0.saturating_add(1);
        id
    }

    pub fn enrol(&mut self, entity: Entity) -> NetworkId {
        let id = self.take_id();
        self.living.insert(id, entity);
        self.awake.insert(self.awake.partition_point(|&(other, _)| other < id), (id, entity));
        self.has_changed = true;
        id
    }

    pub fn entity(&self, id: NetworkId) -> Option<Entity> {
        self.living.get(&id).copied()
    }
}
