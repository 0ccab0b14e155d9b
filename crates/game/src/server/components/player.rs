//! The components of a player. Every player has all of them except `Rescue`.

use woodlands_core::common::{self, BoonId, EnemyKind, Intent, ItemId, ModifierId, Perk, Stats, Tuning};
use woodlands_core::grid::{Heading, Point, Ratio, Ticks, Tile};

use super::macros::components;
use crate::protocol::{NetworkId, Stance, SyncEvent, Vitals};

components! {
    Gaze, Stance, Health, Wounds, Dread, ReportedSeen, Rescue, Pockets, Modifiers, Journey, LastSent
}

pub struct Gaze(pub Heading);

pub struct Health(pub u16);

impl Health {
    /// Restores up to `health`, and returns how much was restored.
    pub fn heal(&mut self, health: u16, stats: &Stats) -> u16 {
        let healed = health.min(stats.health.saturating_sub(self.0));
        self.0 += healed;
        healed
    }
}

/// The damage received in this tick, which is applied at the end of the tick.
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

/// They are rescuing a downed Quirkymal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rescue {
    pub of: NetworkId,
    pub until: Ticks,
}

pub struct Pockets(pub common::Slots);

impl Pockets {
    /// Puts an item in the first empty pocket. False if there is none.
    pub fn put(&mut self, item: ItemId, events: &mut Vec<SyncEvent>) -> bool {
        let Some(slot) = self.0.iter_mut().find(|slot| slot.is_none()) else { return false };
        *slot = Some(item);
        events.push(SyncEvent::ItemFound { item });
        true
    }
}

/// The items and boons that change a player's stats.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Modifiers {
    /// The items in use, each with the tick in which it runs out.
    pub items: Vec<(ItemId, Ticks)>,
    pub boons: Vec<BoonId>,
    /// The boons that they may choose one of.
    pub offer: Vec<BoonId>,
}

impl Modifiers {
    /// The modifiers that have rules, including gear.
    pub fn with_rules(&self, tuning: &Tuning) -> Vec<ModifierId> {
        let gear = (0..tuning.gear.len()).map(ModifierId::Gear);
        let items = self.items.iter().map(|it| ModifierId::Item(it.0));
        // A player can take the same bargain twice, but its rules apply only once.
        let boons = self.boons.iter().enumerate().filter(|&(nth, boon)| !self.boons[..nth].contains(boon));
        let all = gear.chain(boons.map(|(_, &boon)| ModifierId::Boon(boon))).chain(items);
        all.filter(|&modifier| !tuning.modifier(modifier).rules.is_empty()).collect()
    }

    pub fn has(&self, modifier: ModifierId) -> bool {
        match modifier {
            ModifierId::Gear(_) => true,
            ModifierId::Boon(boon) => self.boons.contains(&boon),
            ModifierId::Item(item) => self.items.iter().any(|&(other, _)| other == item),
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
    /// The signs that they have read, by chunk and index.
    pub signs: Vec<(usize, usize)>,
    pub saved: u32,
}

/// What a player's client was last sent, so that unchanged values are not sent again.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LastSent {
    /// In the order of their ids.
    pub entities: Vec<NetworkId>,
    /// `None` before their first tick.
    pub at: Option<Point>,
    pub facing: (Heading, Intent),
    pub stance: Stance,
    pub vitals: Vitals,
    pub pockets: common::Slots,
    pub has_ended: bool,
}

/// Records a value as sent, and returns it if it differs from the one sent before.
pub fn if_changed<T: Copy + PartialEq>(sent: &mut T, now: T) -> Option<T> {
    (std::mem::replace(sent, now) != now).then_some(now)
}
