//! Turns events into notices for the message line.

use woodlands_core::common::{EnemyKind, Headline};

use crate::protocol::{Entity, Notice, Replica, SyncEvent};

impl Notice {
    /// Call this before the replica applies the event.
    pub(super) fn of(event: &SyncEvent, replica: &Replica) -> Option<Self> {
        Some(match *event {
            SyncEvent::Hurt { by, .. } => Self::Hurt(by),
            SyncEvent::DragEnded => Self::BrokeFree,
            SyncEvent::Rescued => Self::Rescued,
            SyncEvent::Saved => Self::Saved,
            SyncEvent::ItemFound { item } => Self::Found(item),
            SyncEvent::ItemUsed { item } => Self::Used(item),
            SyncEvent::Rested { healed, .. } => Self::Rested(healed),
            SyncEvent::BoonTaken { boon } | SyncEvent::BoonGained { boon } => Self::Boon(boon),
            SyncEvent::Bought { ware, .. } => Self::Bought(ware),
            SyncEvent::PartyEvent(party_notice) => Self::Party(party_notice),
            SyncEvent::EntitySpawned { entity: Entity::Creature { kind, state, .. }, .. } => {
                Self::headline(kind, |it| it.appears.contains(&state))?
            }
            SyncEvent::EntityStateChange { id, state } => {
                let was = replica.creature(id)?;
                Self::headline(was.kind, |it| it.leaves.contains(&was.state) || it.enters.contains(&state))?
            }
            SyncEvent::EntityDespawned { id } => {
                let was = replica.creature(id)?;
                Self::headline(was.kind, |it| it.vanishes.contains(&was.state))?
            }
            _ => return None,
        })
    }

    fn headline(kind: EnemyKind, fits: impl Fn(&Headline) -> bool) -> Option<Self> {
        kind.definition().headlines.iter().find(|it| fits(it)).map(Self::Headline)
    }
}
