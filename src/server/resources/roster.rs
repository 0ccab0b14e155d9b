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
    /// Those with `IsAwake`, in the order of their ids.
    pub awake: Vec<(NetworkId, Entity)>,
    /// Those of them that may have something to do, and so take a turn, in the same order.
    pub stirring: Vec<(NetworkId, Entity)>,
    /// The enemies that are not awake, by their strip of the level, as wide as the waking range, and their `y`.
    pub sleepers: BTreeSet<(i64, i64, NetworkId)>,
    /// What ends with this tick.
    pub despawned: Vec<NetworkId>,
    /// Whether to look again at who is awake and who stirs, as when a player reaches another tile.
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
        for list in [&mut self.awake, &mut self.stirring] {
            list.insert(list.partition_point(|&(other, _)| other < id), (id, entity));
        }
        self.has_changed = true;
        id
    }

    pub fn entity(&self, id: NetworkId) -> Option<Entity> {
        self.living.get(&id).copied()
    }
}
