//! Deletes despawned entities. All entities are deleted here.

use crate::protocol::Turnover;
use crate::server::prelude::*;

/// Runs before damage and sync, so a despawned entity cannot hurt anyone or be sent again.
pub struct Bury;

impl<'a> System<'a> for Bury {
    type SystemData = (Lazy<'a, Entities<'a>>, Write<'a, Roster>, LazyWrite<'a, IsAwake>);

    fn run(&mut self, (entities, mut roster, mut awake): Self::SystemData) {
        if roster.despawned.is_empty() {
            return;
        }
        let (roster, mut gone) = (&mut *roster, Vec::new());
        while let Some(id) = roster.despawned.pop() {
            let Some(entity) = roster.living.remove(&id) else { continue };
            gone.push(id);
            awake.remove(entity);
            roster.has_changed |= entities.delete(entity).is_ok();
        }
        for list in [&mut roster.awake, &mut roster.stirring] {
            Turnover { come: Vec::new(), gone: gone.clone() }.apply(list, |&(id, _)| id);
        }
    }
}
