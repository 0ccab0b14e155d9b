//! Applies the host's events to the replica, the client's copy of the world.

use woodlands_core::common::{Tuning, is_howl};
use woodlands_core::grid::Ticks;

use crate::protocol::{Creature, Entity, ListChanges, Me, NetworkId, Packet, PlayerId, Replica, Snared, SyncEvent};

impl Replica {
    pub fn creature(&self, id: NetworkId) -> Option<&Creature> {
        self.index_of(id).ok().map(|index| &self.creatures[index])
    }

    pub fn is_howl(&self) -> bool {
        is_howl(self.creatures.iter().map(|creature| creature.kind))
    }

    fn index_of(&self, id: NetworkId) -> Result<usize, usize> {
        self.creatures.binary_search_by_key(&id, |creature| creature.id)
    }

    /// Applies one tick's events. `observe` is called with each event before it is applied.
    pub fn receive(
        &mut self,
        packet: &Packet,
        you: PlayerId,
        tuning: &Tuning,
        mut observe: impl FnMut(&SyncEvent, &Self),
    ) {
        let mut creatures = ListChanges::default();
        let mut variants = Vec::new();
        self.tick = packet.tick;
        for event in &packet.events {
            observe(event, self);
            match *event {
                SyncEvent::EntitySpawned { id, entity: Entity::Creature { kind, model, at, state, since, petals } } => {
                    creatures.added.push(Creature {
                        id,
                        kind,
                        model,
                        at,
                        state,
                        since,
                        petals,
                        moved_at: None,
                        variant: None,
                    });
                }
                SyncEvent::VariantShown { id, variant } => variants.push((id, variant)),
                SyncEvent::EntityDespawned { id } => creatures.removed.push(id),
                _ => self.apply(event, you, tuning),
            }
        }
        creatures.apply(&mut self.creatures, |creature| creature.id);
        for (id, variant) in variants {
            self.change(id, |creature| creature.variant = Some(variant));
        }
    }

    fn apply(&mut self, event: &SyncEvent, you: PlayerId, tuning: &Tuning) {
        let tick = self.tick;
        match *event {
            SyncEvent::EntityUpdate { id, at } => self.change(id, |it| (it.at, it.moved_at) = (at, Some(tick))),
            SyncEvent::EntityStateChange { id, state } => self.change(id, |it| (it.state, it.since) = (state, tick)),
            SyncEvent::PlayerMoved { id, at } if id == you => self.me.at = at,
            SyncEvent::PlayerMoved { id, at } => match self.others.binary_search_by_key(&id, |&(other, _)| other) {
                Ok(index) => self.others[index].1 = at,
                Err(index) => self.others.insert(index, (id, at)),
            },
            SyncEvent::PlayerLeft { id } => self.others.retain(|&(other, _)| other != id),
            SyncEvent::ItemLies { tile, item } => self.items.set(tile, item),
            _ => self.me.apply(event, tick, tuning),
        }
    }

    fn change(&mut self, id: NetworkId, change: impl FnOnce(&mut Creature)) {
        if let Ok(index) = self.index_of(id) {
            change(&mut self.creatures[index]);
        }
    }
}

impl Me {
    fn apply(&mut self, event: &SyncEvent, tick: Ticks, tuning: &Tuning) {
        match *event {
            SyncEvent::PlayerTurned { gaze, intent } => (self.gaze, self.intent) = (gaze, intent),
            SyncEvent::StanceChanged(stance) => self.stance = stance,
            SyncEvent::VitalsChanged(vitals) => self.vitals = vitals,
            SyncEvent::StatsChanged(ref stats) => self.stats = stats.clamped(),
            SyncEvent::Snared { snare, anchor, until } => self.snare = Some(Snared { by: snare, anchor, until }),
            SyncEvent::SnareReleased => self.snare = None,
            SyncEvent::RescueStarted { quirkymal, until } => self.rescue = Some((quirkymal, until)),
            SyncEvent::RescueEnded => self.rescue = None,
            SyncEvent::Saved => self.saved = self.saved.saturating_add(1),
            SyncEvent::PocketsChanged { pockets } => self.pockets = pockets,
            SyncEvent::ItemUsed { item } => {
                self.active_items.retain(|&(held, until)| held != item && tick < until);
                self.active_items.push((item, tick + tuning.item(item).lasts));
            }
            SyncEvent::Rested { ref offer, .. } | SyncEvent::Offered { ref offer } => self.offer.clone_from(offer),
            SyncEvent::BoonTaken { boon } => {
                self.offer.clear();
                self.boons.push(boon);
            }
            SyncEvent::BoonGained { boon } => self.boons.push(boon),
            SyncEvent::BoonEnded { boon } => self.boons.retain(|&other| other != boon),
            SyncEvent::Ended(ending) => self.ending = Some(ending),
            _ => {}
        }
    }
}
