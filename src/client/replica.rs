//! All that the channel has told this client.

use serde::{Deserialize, Serialize};

use crate::grid::{Heading, Point, Ticks};
use crate::protocol::{Ending, Entity, NetworkId, Petals, PlayerId, Stance, SyncEvent, Vitals, Welcome};
use crate::rules::{BoonId, EnemyKind, EnemyState, GroundItems, Intent, ItemId, Model, Pockets, Traits};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Replica {
    /// The last tick heard of.
    pub tick: Ticks,
    pub me: Me,
    pub others: Vec<(PlayerId, Point)>,
    /// In the order of their ids.
    pub creatures: Vec<Creature>,
    pub litter: GroundItems,
}

/// This client's player.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Me {
    pub at: Point,
    pub gaze: Heading,
    pub intent: Intent,
    pub stance: Stance,
    pub vitals: Vitals,
    pub traits: Traits,
    pub snare: Option<Snared>,
    /// The Quirkymal being helped, and when that is done.
    pub rescue: Option<(NetworkId, Ticks)>,
    pub pockets: Pockets,
    /// The items whose perks hold, and until when.
    pub charms: Vec<(ItemId, Ticks)>,
    pub boons: Vec<BoonId>,
    pub offer: Vec<BoonId>,
    pub saved: u32,
    pub ending: Option<Ending>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snared {
    pub by: NetworkId,
    pub anchor: Point,
    pub until: Ticks,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Creature {
    pub id: NetworkId,
    pub kind: EnemyKind,
    pub model: Model,
    pub at: Point,
    pub state: EnemyState,
    pub since: Ticks,
    pub petals: Option<Petals>,
    pub moved_at: Option<Ticks>,
}

impl Replica {
    pub fn new(welcome: &Welcome) -> Self {
        let traits = Traits::new(&welcome.tuning, []);
        let vitals = Vitals { health: traits.health, breath: 100, dread: 0 };
        let stance = Stance { on_path: true, ..Stance::default() };
        Self { me: Me { at: welcome.at, traits, vitals, stance, ..Me::default() }, ..Self::default() }
    }

    pub fn creature(&self, id: NetworkId) -> Option<&Creature> {
        self.index_of(id).ok().map(|index| &self.creatures[index])
    }

    fn index_of(&self, id: NetworkId) -> Result<usize, usize> {
        self.creatures.binary_search_by_key(&id, |creature| creature.id)
    }

    pub fn apply(&mut self, event: &SyncEvent, welcome: &Welcome) {
        let tick = self.tick;
        match *event {
            SyncEvent::EntitySpawned { id, entity: Entity::Creature { kind, model, at, state, since, petals } } => {
                if let Err(index) = self.index_of(id) {
                    self.creatures
                        .insert(index, Creature { id, kind, model, at, state, since, petals, moved_at: None });
                }
            }
            SyncEvent::EntityUpdate { id, at } => self.change(id, |it| (it.at, it.moved_at) = (at, Some(tick))),
            SyncEvent::EntityStateChange { id, state } => self.change(id, |it| (it.state, it.since) = (state, tick)),
            SyncEvent::EntityDespawned { id } => self.creatures.retain(|creature| creature.id != id),
            SyncEvent::PlayerMoved { id, at } if id == welcome.you => self.me.at = at,
            SyncEvent::PlayerMoved { id, at } => match self.others.iter_mut().find(|(other, _)| *other == id) {
                Some(other) => other.1 = at,
                None => self.others.push((id, at)),
            },
            SyncEvent::PlayerLeft { id } => self.others.retain(|&(other, _)| other != id),
            SyncEvent::ItemLies { tile, item } => self.litter.set(tile, item),
            _ => self.me.apply(event, tick, welcome),
        }
    }

    fn change(&mut self, id: NetworkId, change: impl FnOnce(&mut Creature)) {
        if let Ok(index) = self.index_of(id) {
            change(&mut self.creatures[index]);
        }
    }
}

impl Me {
    fn apply(&mut self, event: &SyncEvent, tick: Ticks, welcome: &Welcome) {
        match *event {
            SyncEvent::PlayerTurned { gaze, intent } => (self.gaze, self.intent) = (gaze, intent),
            SyncEvent::StanceChanged(stance) => self.stance = stance,
            SyncEvent::VitalsChanged(vitals) => self.vitals = vitals,
            SyncEvent::TraitsChanged(ref traits) => self.traits = **traits,
            SyncEvent::Snared { snare, anchor, until } => self.snare = Some(Snared { by: snare, anchor, until }),
            SyncEvent::SnareReleased => self.snare = None,
            SyncEvent::RescueStarted { quirkymal, until } => self.rescue = Some((quirkymal, until)),
            SyncEvent::RescueEnded => self.rescue = None,
            SyncEvent::Saved => self.saved = self.saved.saturating_add(1),
            SyncEvent::PocketsChanged { pockets } => self.pockets = pockets,
            SyncEvent::ItemUsed { item } => {
                self.charms.retain(|&(held, until)| held != item && tick < until);
                self.charms.push((item, tick + welcome.tuning.item(item).lasts));
            }
            SyncEvent::Rested { ref offer, .. } => self.offer.clone_from(offer),
            SyncEvent::BoonTaken { boon } => {
                self.offer.clear();
                self.boons.push(boon);
            }
            SyncEvent::Ended(ending) => self.ending = Some(ending),
            _ => {}
        }
    }
}
