//! The components of a player. Each has them all but `Rescue`.

use super::storage::components;
use crate::grid::{Heading, Point, Ratio, Ticks, Tile};
use crate::protocol::{NetworkId, Stance, SyncEvent, Vitals};
use crate::rules::{
    self, BoonId, Breath, CharmId, EnemyKind, Intent, ItemId, Knacks, Lantern, Leap, Perk, Traits, Tuning,
};

components! {
    Gaze, Intent, Breath, Leap, Stance, Traits, Lantern, Health, Wounds, Dread, ReportedSeen, Rescue, Pockets,
    Charms, Knacks, Journey, LastSent
}

pub struct Gaze(pub Heading);

pub struct Health(pub u16);

impl Health {
    /// Gives back health, and says how much was missing of it.
    pub fn heal(&mut self, health: u16, traits: &Traits) -> u16 {
        let healed = health.min(traits.health.saturating_sub(self.0));
        self.0 += healed;
        healed
    }
}

/// The harm done in this tick, until it is dealt.
pub struct Wounds(pub Vec<(EnemyKind, u16)>);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Dread {
    pub level: Ratio,
    /// How long they have been off the path and in the open.
    pub exposed_for: Ticks,
}

/// The creatures that their client last said it sees, in the order of their ids.
pub struct ReportedSeen(pub Vec<NetworkId>);

impl ReportedSeen {
    pub fn new(mut creatures: Vec<NetworkId>) -> Self {
        creatures.sort_unstable();
        creatures.dedup();
        Self(creatures)
    }

    pub fn has(&self, creature: NetworkId) -> bool {
        self.0.binary_search(&creature).is_ok()
    }
}

/// They are standing by one who is downed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rescue {
    pub of: NetworkId,
    pub until: Ticks,
}

pub struct Pockets(pub rules::Slots);

impl Pockets {
    /// Puts an item in the first empty pocket. False if there is none.
    pub fn put(&mut self, item: ItemId, events: &mut Vec<SyncEvent>) -> bool {
        let Some(slot) = self.0.iter_mut().find(|slot| slot.is_none()) else { return false };
        *slot = Some(item);
        events.push(SyncEvent::ItemFound { item });
        true
    }
}

/// What changes a player's traits.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Charms {
    /// The items whose perks hold, and until when.
    pub items: Vec<(ItemId, Ticks)>,
    pub boons: Vec<BoonId>,
    /// The boons that they may choose one of.
    pub offer: Vec<BoonId>,
}

impl Charms {
    /// Those that have rules, the gear among them.
    pub fn with_rules(&self, tuning: &Tuning) -> Vec<CharmId> {
        let (gear, items) =
            ((0..tuning.gear.len()).map(CharmId::Gear), self.items.iter().map(|it| CharmId::Item(it.0)));
        // A bargain may be struck twice, and its rules hold once.
        let boons = self.boons.iter().enumerate().filter(|&(nth, boon)| !self.boons[..nth].contains(boon));
        let all = gear.chain(boons.map(|(_, &boon)| CharmId::Boon(boon))).chain(items);
        all.filter(|&charm| !tuning.charm(charm).rules.is_empty()).collect()
    }

    pub fn has(&self, charm: CharmId) -> bool {
        match charm {
            CharmId::Gear(_) => true,
            CharmId::Boon(boon) => self.boons.contains(&boon),
            CharmId::Item(item) => self.items.iter().any(|&(other, _)| other == item),
        }
    }

    /// The perks of the boons and the items in use.
    pub fn perks<'a>(&'a self, tuning: &'a Tuning) -> impl Iterator<Item = Perk> {
        tuning.perks_of(&self.boons, self.items.iter().map(|&(item, _)| item))
    }
}

/// Where a player is in the level, and what they have passed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Journey {
    /// `None` before their first tick.
    pub tile: Option<Tile>,
    pub chunk: usize,
    /// The nearest path node.
    pub node: usize,
    pub furthest_node: usize,
    pub campfires: Vec<Tile>,
    /// By chunk and index.
    pub signs: Vec<(usize, usize)>,
    pub saved: u32,
}

/// What a player's client was last sent, so that what has not changed sends nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LastSent {
    /// In the order of their ids.
    pub entities: Vec<NetworkId>,
    /// `None` before their first tick.
    pub at: Option<Point>,
    pub facing: (Heading, Intent),
    pub stance: Stance,
    pub vitals: Vitals,
    pub pockets: rules::Slots,
    pub has_ended: bool,
}

/// Notes a value as sent, and gives it if it is not what was sent before.
pub fn if_changed<T: Copy + PartialEq>(sent: &mut T, now: T) -> Option<T> {
    (std::mem::replace(sent, now) != now).then_some(now)
}
