//! The one way that an entity ends.

use crate::server::prelude::*;

/// Takes what was despawned out of the game, before it can touch anyone or be heard again.
pub struct Bury;

impl<'a> System<'a> for Bury {
    type SystemData = (Entities<'a>, Write<'a, Roster>, WriteStorage<'a, IsAwake>);

    fn run(&mut self, (entities, mut roster, mut awake): Self::SystemData) {
        while let Some(id) = roster.despawned.pop() {
            let Some(entity) = roster.living.remove(&id) else { continue };
            roster.awake.retain(|&(other, _)| other != id);
            roster.stirring.retain(|&(other, _)| other != id);
            awake.remove(entity);
            roster.has_changed |= entities.delete(entity).is_ok();
        }
    }
}
