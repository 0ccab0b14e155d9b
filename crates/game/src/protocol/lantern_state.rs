//! What a player is told about their lantern, about lamps, and about what a campfire sells.

use serde::{Deserialize, Serialize};
use woodlands_core::common::{BoonId, ItemId, Lens, Shutter, Slots};
use woodlands_core::grid::{Heading, Point, Ratio};

/// The most lamps that a player is told of at once.
pub const MAX_LAMPS: usize = 16;
/// The most wares that a campfire offers.
pub const MAX_WARES: usize = 12;

/// Keeps its default value in a game without oil, unless the player shuts their lantern.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Lights {
    pub flame: FlameState,
    pub lamps: Vec<LampState>,
    /// What the last campfire offered. `Buy` takes an index into this list.
    pub wares: Vec<ShopEntry>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct FlameState {
    pub shutter: Shutter,
    /// Rounded up. `None` in a level without oil.
    pub oil: Option<u16>,
    /// The lantern's light, if it differs from what the player's stats give.
    pub lens: Option<Lens>,
    /// A temporary multiplier on oil use, caused by the surroundings.
    pub thirst: Option<Ratio>,
}

/// A light that no player holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LampState {
    pub at: Point,
    pub gaze: Heading,
    pub lens: Lens,
    /// A creature carries it.
    pub is_eerie: bool,
}

/// What oil can buy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ware {
    Healing(u16),
    Item(ItemId),
    /// Other boons in place of those on offer.
    NewOffer,
    /// A second boon.
    Boon(BoonId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ShopEntry {
    pub ware: Ware,
    pub price: u16,
    pub is_sold: bool,
}

/// Why a ware cannot be bought.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PurchaseError {
    Sold,
    NotAtCampfire,
    Unhurt,
    NoRoom,
    /// The free boon has yet to be chosen.
    FreeBoonFirst,
    TooExpensive,
}

/// The facts about a player that decide what they can buy.
#[derive(Clone, Copy, Debug)]
pub struct Buyer {
    pub oil: u16,
    pub is_by_fire: bool,
    pub is_hurt: bool,
    pub has_free_boon: bool,
    pub pockets: Slots,
}

impl ShopEntry {
    /// `None` if the buyer can buy it.
    pub fn purchase_error(self, buyer: Buyer) -> Option<PurchaseError> {
        Some(match self.ware {
            _ if self.is_sold => PurchaseError::Sold,
            _ if !buyer.is_by_fire => PurchaseError::NotAtCampfire,
            Ware::Healing(_) if !buyer.is_hurt => PurchaseError::Unhurt,
            Ware::Item(_) if !buyer.pockets.contains(&None) => PurchaseError::NoRoom,
            Ware::Boon(_) if buyer.has_free_boon => PurchaseError::FreeBoonFirst,
            _ if buyer.oil < self.price => PurchaseError::TooExpensive,
            _ => return None,
        })
    }
}
