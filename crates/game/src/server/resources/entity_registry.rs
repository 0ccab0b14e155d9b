//! Maps our stable ids to specs entities, which change after a restore, and tracks which entities are awake.

use std::collections::{BTreeMap, BTreeSet};

use specs::Entity;

use crate::protocol::NetworkId;

#[derive(Default)]
pub struct EntityRegistry {
    /// Player ids come from this counter too.
    pub next_id: NetworkId,
    /// Every enemy and debuff.
    pub living: BTreeMap<NetworkId, Entity>,
    /// Those with `IsAwake`, in the order of their ids.
    pub awake: Vec<(NetworkId, Entity)>,
    /// The awake entities that may have something to do, and so take a turn, in id order.
    pub active: Vec<(NetworkId, Entity)>,
    /// The sleeping enemies, sorted by vertical strip (as wide as the waking range) and then by `y`.
    pub sleepers: BTreeSet<(i64, i64, NetworkId)>,
    /// The entities to delete at the end of this tick.
    pub despawned: Vec<NetworkId>,
    /// Whether `awake` and `active` must be recomputed, for example because a player reached another tile.
    pub needs_wake_check: bool,
    /// Whether an entity was created or deleted in this tick.
    pub has_changed: bool,
    /// For each enemy that is a variant, the variant's index in the level.
    pub variants: BTreeMap<NetworkId, usize>,
    /// The variant whose creatures are taking their turns. `None` while the plain ones do.
    pub acting_variant: Option<usize>,
}

impl EntityRegistry {
    pub fn take_id(&mut self) -> NetworkId {
        let id = self.next_id;
        self.next_id.0 = id.0.saturating_add(1);
        id
    }

    pub fn register(&mut self, entity: Entity) -> NetworkId {
        let id = self.take_id();
        self.living.insert(id, entity);
        for list in [&mut self.awake, &mut self.active] {
            list.insert(list.partition_point(|&(other, _)| other < id), (id, entity));
        }
        self.has_changed = true;
        id
    }

    pub fn variant_of(&self, id: NetworkId) -> Option<usize> {
        self.variants.get(&id).copied()
    }

    pub fn entity(&self, id: NetworkId) -> Option<Entity> {
        self.living.get(&id).copied()
    }
}
