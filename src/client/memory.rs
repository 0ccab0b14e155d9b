//! What the player remembers: where things were last seen, and what happened lately.

use super::View;
use crate::protocol::{Entity, Memory, Notice, Replica, SyncEvent};
use crate::rules::{EnemyKind, Model};

impl Memory {
    /// Notes an event that the replica has not taken in yet.
    pub fn hear(&mut self, event: &SyncEvent, replica: &Replica) {
        let now = replica.tick;
        if let Some(notice) = Notice::of(event, replica) {
            self.notice = Some((notice, now));
        }
        match *event {
            SyncEvent::Sign { ref text } => self.sign = Some((text.clone(), now)),
            SyncEvent::Squeak { at } => self.squeak = Some((at, now)),
            SyncEvent::Hurt { damage, .. } => self.hurt = Some((damage, now)),
            SyncEvent::Saved => self.resting.push(replica.me.at),
            SyncEvent::EntitySpawned { id, entity: Entity::Creature { kind: EnemyKind::PathMonster, at, .. } } => {
                self.howls.push((id, at));
            }
            SyncEvent::EntityDespawned { id } => {
                self.ghosts.retain(|ghost| ghost.id != id);
                self.howls.retain(|&(monster, _)| monster != id);
            }
            _ => {}
        }
    }

    /// Remembers what is in sight, and forgets a ghost whose place is seen to be empty.
    pub fn look(&mut self, view: &View) {
        for creature in &view.replica().creatures {
            match (view.shows(creature), self.ghosts.binary_search_by_key(&creature.id, |ghost| ghost.id)) {
                (true, Ok(index)) => self.ghosts[index] = *creature,
                (true, Err(index)) => {
                    self.ghosts.insert(index, *creature);
                    if !self.met.contains(&creature.kind) {
                        self.met.push(creature.kind);
                    }
                }
                // Cracked earth too far off to make out is still there.
                (false, Ok(index)) if creature.model != Model::CRACKED_EARTH && view.lights(self.ghosts[index].at) => {
                    self.ghosts.remove(index);
                }
                (false, _) => {}
            }
        }
    }
}
