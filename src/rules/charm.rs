//! Items and boons. Both are charms: something that happens now, and perks that hold for a while.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Clause, Effect, EnemyKind, Perk};
use crate::grid::{Ticks, Tile};

/// An entry of `data/items.ron`, `boons.ron`, `bargains.ron`, `lanterns.ron` or `depths.ron`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Charm {
    pub name: String,
    pub about: String,
    #[serde(default)]
    pub now: Vec<Effect>,
    #[serde(default)]
    pub perks: Vec<Perk>,
    /// How long an item's perks hold. A boon's hold for good.
    #[serde(default)]
    pub lasts: Ticks,
    #[serde(default)]
    pub found: Provenance,
    /// If any are named, chance brings it only in a level that has one of them.
    #[serde(default)]
    pub needs: Vec<EnemyKind>,
    /// They hold for as long as its perks do.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rules: Vec<Clause>,
}

/// Where chance brings a charm. A level may name any item.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Provenance {
    #[default]
    Anywhere,
    /// In a level without oil.
    Forest,
    /// In a level with oil.
    Night,
    /// It is a bargain, and no campfire offers it.
    Shrine,
    /// It is a boon that every player has from the start.
    Given,
}

impl Charm {
    /// What an id beyond the end of its list stands for.
    pub(super) const NOTHING: Self = Self {
        name: String::new(),
        about: String::new(),
        now: Vec::new(),
        perks: Vec::new(),
        lasts: Ticks(0),
        found: Provenance::Anywhere,
        needs: Vec::new(),
        rules: Vec::new(),
    };

    /// Whether it does anything beyond the moment in which it is used.
    pub fn is_lasting(&self) -> bool {
        !self.perks.is_empty() || !self.rules.is_empty()
    }

    /// Whether a level has one of the creatures that it needs, if it needs any.
    pub fn has_a_use(&self, is_there: impl Fn(&EnemyKind) -> bool) -> bool {
        self.needs.is_empty() || self.needs.iter().any(is_there)
    }

    /// Whether it would make no sense in a level without oil.
    pub fn deals_in_oil(&self) -> bool {
        self.now.iter().any(|effect| matches!(effect, Effect::Spend(_) | Effect::Pour(_)))
            || self.perks.iter().any(|perk| matches!(perk, Perk::Thirst(_) | Perk::Prices(_)))
    }
}

/// An item's place in the tuning's list. A session carries its own list, so this never goes stale.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ItemId(pub usize);

impl ItemId {
    /// A flask of oil. It is in no list, so it is never drawn by lot, and it is poured and never carried.
    pub const OIL: Self = Self(65_535);
}

/// A boon's place in the tuning's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BoonId(pub usize);

/// Any charm of a tuning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum CharmId {
    Gear(usize),
    Boon(BoonId),
    Item(ItemId),
}

/// What a player carries, by slot.
pub type Slots = [Option<ItemId>; 3];

/// The items on the ground. Only the changes since the start are saved.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct GroundItems {
    #[serde(skip)]
    start: Arc<BTreeMap<Tile, ItemId>>,
    pub changes: BTreeMap<Tile, Option<ItemId>>,
}

impl GroundItems {
    /// Says what lay where at the start.
    pub fn scatter(&mut self, items: &[(Tile, ItemId)]) {
        self.start = Arc::new(items.iter().copied().collect());
    }

    /// Takes on the changes of a saved litter.
    pub fn adopt(&mut self, saved: Self) {
        self.changes = saved.changes;
    }

    pub fn set(&mut self, tile: Tile, item: Option<ItemId>) {
        self.changes.insert(tile, item);
    }

    /// The items within `radius` tiles each way, from west to east and then the dropped ones.
    pub fn near(&self, centre: Tile, radius: i32) -> impl Iterator<Item = (Tile, ItemId)> {
        let untouched = around(&self.start, centre, radius).filter(|(tile, _)| !self.changes.contains_key(tile));
        untouched.chain(around(&self.changes, centre, radius).filter_map(|(tile, item)| Some((tile, item?))))
    }
}

/// The entries within `radius` tiles each way. It leaps over the rest of each column, which may be as tall as the level.
fn around<T: Copy>(map: &BTreeMap<Tile, T>, centre: Tile, radius: i32) -> impl Iterator<Item = (Tile, T)> {
    let (mut from, last) = (centre.offset(-radius, -radius), centre.offset(radius, radius));
    let top = from.row;
    std::iter::from_fn(move || {
        loop {
            let (&tile, &value) = map.range(from..).next().filter(|(tile, _)| **tile <= last)?;
            if (top..=last.row).contains(&tile.row) {
                from = tile.offset(0, 1);
                return Some((tile, value));
            }
            from = Tile::new(tile.col + i32::from(tile.row > last.row), top);
        }
    })
}
