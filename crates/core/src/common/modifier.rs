//! Modifiers (items, boons, lanterns and depths), their ids, and the items on the ground.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Effect, EnemyKind, Perk, Rule};
use crate::grid::{Ticks, Tile};

/// An entry of `data/items.ron`, `boons.ron`, `bargains.ron`, `lanterns.ron` or `depths.ron`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Charm")]
pub struct Modifier {
    pub name: String,
    pub about: String,
    #[serde(default)]
    pub now: Vec<Effect>,
    #[serde(default)]
    pub perks: Vec<Perk>,
    /// How long an item's perks last. A boon's perks are permanent.
    #[serde(default)]
    pub lasts: Ticks,
    #[serde(default)]
    pub found: DropPool,
    /// If this is not empty, it is only drawn at random in a level that has one of these creatures.
    #[serde(default)]
    pub needs: Vec<EnemyKind>,
    /// These are active for as long as its perks are.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rules: Vec<Rule>,
}

/// Where a modifier can be drawn at random. A level may still place any item by name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Provenance")]
pub enum DropPool {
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

impl Modifier {
    /// What an out-of-range id resolves to.
    pub(super) const EMPTY: Self = Self {
        name: String::new(),
        about: String::new(),
        now: Vec::new(),
        perks: Vec::new(),
        lasts: Ticks(0),
        found: DropPool::Anywhere,
        needs: Vec::new(),
        rules: Vec::new(),
    };

    /// Whether it has any effect after the moment when it is used.
    pub fn is_lasting(&self) -> bool {
        !self.perks.is_empty() || !self.rules.is_empty()
    }

    /// Whether a level has one of the creatures that it needs, if it needs any.
    pub fn is_useful(&self, is_there: impl Fn(&EnemyKind) -> bool) -> bool {
        self.needs.is_empty() || self.needs.iter().any(is_there)
    }

    /// Whether it reads or changes any of a level's switches, as a key does.
    pub fn is_about_switches(&self) -> bool {
        let mut effects = self.rules.iter().flat_map(|rule| rule.then.iter().chain(&rule.finally)).chain(&self.now);
        effects.any(|effect| !effect.switches().is_empty())
    }

    /// Whether it would make no sense in a level without oil.
    pub fn needs_oil(&self) -> bool {
        self.now.iter().any(|effect| matches!(effect, Effect::Spend(_) | Effect::Pour(_)))
            || self.perks.iter().any(|perk| matches!(perk, Perk::Thirst(_) | Perk::Prices(_)))
    }
}

/// An index into the tuning's items. A session stores its own list, so the index stays valid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ItemId(pub usize);

impl ItemId {
    /// A flask of oil. It is in no list, so it is never drawn at random. It is poured at once and never carried.
    pub const OIL: Self = Self(65_535);
}

/// An index into the tuning's boons.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BoonId(pub usize);

/// Identifies any modifier of a tuning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ModifierId {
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
    /// Sets the items that lie on the ground at the start.
    pub fn set_initial(&mut self, items: &[(Tile, ItemId)]) {
        self.start = Arc::new(items.iter().copied().collect());
    }

    /// Takes the changes from a saved copy.
    pub fn restore(&mut self, saved: Self) {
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

/// The entries within `radius` tiles each way. It skips the rest of each column, which may be as tall as the level.
fn around<T: Copy>(map: &BTreeMap<Tile, T>, centre: Tile, radius: i32) -> impl Iterator<Item = (Tile, T)> {
    let mut from = centre.offset(-radius, -radius);
    let last = centre.offset(radius, radius);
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
