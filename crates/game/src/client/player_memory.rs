//! What the player remembers: where things were last seen, and what happened lately.

use woodlands_core::common::Property;

use super::View;
use crate::protocol::{Entity, ListChanges, Memory, Notice, Replica, SyncEvent};

impl Memory {
    /// Call this before the replica applies the event.
    pub fn record_event(&mut self, event: &SyncEvent, replica: &Replica) {
        let now = replica.tick;
        if let Some(notice) = Notice::of(event, replica) {
            self.notice = Some((notice, now));
        }
        match *event {
            SyncEvent::Sign { ref text } => self.sign = Some((text.clone(), now)),
            SyncEvent::Narrated { .. } => self.sign = None,
            SyncEvent::Squeak { at } => self.squeak = Some((at, now)),
            SyncEvent::Hurt { damage, .. } => self.hurt = Some((damage, now)),
            SyncEvent::Saved => self.resting.push(replica.me.at),
            SyncEvent::EntitySpawned { id, entity: Entity::Creature { kind, at, .. } }
                if kind.has(Property::SweepsTrail) =>
            {
                self.howls.push((id, at));
            }
            _ => {}
        }
    }

    /// Forgets the creatures that these events despawn.
    pub fn forget(&mut self, events: &[SyncEvent]) {
        let id = |event: &SyncEvent| if let SyncEvent::EntityDespawned { id } = *event { Some(id) } else { None };
        let gone: Vec<_> = events.iter().filter_map(id).collect();
        ListChanges { added: Vec::new(), removed: gone.clone() }.apply(&mut self.ghosts, |ghost| ghost.id);
        ListChanges { added: Vec::new(), removed: gone }.apply(&mut self.howls, |&(monster, _)| monster);
    }

    /// Remembers what is in sight, and forgets a ghost whose place is seen to be empty.
    pub fn update_ghosts(&mut self, view: &View) {
        let mut ghosts = ListChanges::default();
        for creature in &view.replica().creatures {
            match (view.shows(creature), self.ghosts.binary_search_by_key(&creature.id, |ghost| ghost.id)) {
                (true, Ok(index)) => self.ghosts[index] = *creature,
                (true, Err(_)) => {
                    ghosts.added.push(*creature);
                    if creature.kind.is_in_bestiary() && !self.met.contains(&creature.kind) {
                        self.met.push(creature.kind);
                    }
                }
                // Cracked earth is visible only from close by, so not seeing it does not mean that it has gone.
                (false, Ok(index)) if !creature.model.is_hidden_snare() && view.sees(self.ghosts[index].at) => {
                    ghosts.removed.push(creature.id);
                }
                (false, _) => {}
            }
        }
        ghosts.apply(&mut self.ghosts, |ghost| ghost.id);
    }
}
