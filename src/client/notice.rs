//! Things that just happened and are worth a line on the screen.

use serde::{Deserialize, Serialize};

use super::Replica;
use crate::protocol::{Entity, SyncEvent};
use crate::rules::{BoonId, EnemyKind, EnemyState, ItemId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Notice {
    Hurt(EnemyKind),
    BrokeFree,
    WatcherWakes,
    WatcherLeaves,
    MonsterPasses,
    Cry,
    Rescued,
    TooLate,
    Saved,
    Found(ItemId),
    Used(ItemId),
    Rested(u16),
    Boon(BoonId),
}

impl Notice {
    /// The notice for an event that the replica has not taken in yet.
    pub(super) fn of(event: &SyncEvent, replica: &Replica) -> Option<Self> {
        use {EnemyKind::*, EnemyState::*};
        Some(match *event {
            SyncEvent::Hurt { by, .. } => Self::Hurt(by),
            SyncEvent::DragEnded => Self::BrokeFree,
            SyncEvent::Rescued => Self::Rescued,
            SyncEvent::Saved => Self::Saved,
            SyncEvent::ItemFound { item } => Self::Found(item),
            SyncEvent::ItemUsed { item } => Self::Used(item),
            SyncEvent::Rested { healed, .. } => Self::Rested(healed),
            SyncEvent::BoonTaken { boon } => Self::Boon(boon),
            SyncEvent::EntitySpawned { entity: Entity::Creature { kind: Watcher, state: Following, .. }, .. } => {
                Self::WatcherWakes
            }
            SyncEvent::EntityStateChange { id, state } => {
                match replica.creature(id).map(|it| (it.kind, it.state, state))? {
                    (Watcher, Idle, _) => Self::WatcherWakes,
                    (LostQuirkymal, _, Downed) => Self::Cry,

                    _ => return None,
                }
            }
            SyncEvent::EntityDespawned { id } => match replica.creature(id).map(|it| (it.kind, it.state))? {
                (Watcher, _) => Self::WatcherLeaves,
                (PathMonster, _) => Self::MonsterPasses,
                (LostQuirkymal, Downed) => Self::TooLate,
                _ => return None,
            },
            _ => return None,
        })
    }
}
