//! Deletes despawned entities. All entities are deleted here.

use crate::protocol::ListChanges;
use crate::server::prelude::*;

/// Runs before damage and sync, so a despawned entity cannot hurt anyone or be sent again.
pub struct Despawn;

impl<'a> System<'a> for Despawn {
    type SystemData = (Lazy<'a, Entities<'a>>, Write<'a, EntityRegistry>, LazyWrite<'a, IsAwake>);

    fn run(&mut self, (entities, mut registry, mut awake): Self::SystemData) {
        if registry.despawned.is_empty() {
            return;
        }
        let registry = &mut *registry;
        let mut gone = Vec::new();
        while let Some(id) = registry.despawned.pop() {
            let Some(entity) = registry.living.remove(&id) else { continue };
            gone.push(id);
            awake.remove(entity);
            registry.has_changed |= entities.delete(entity).is_ok();
        }
        for list in [&mut registry.awake, &mut registry.active] {
            ListChanges { added: Vec::new(), removed: gone.clone() }.apply(list, |&(id, _)| id);
        }
    }
}
