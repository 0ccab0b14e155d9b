//! Things that just happened and are worth a line on the screen.

use crate::protocol::{Entity, Notice, Replica, SyncEvent};
use crate::rules::{EnemyKind, EnemyState};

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
