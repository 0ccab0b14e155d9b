//! What a player is told of their own flame, of lights that nobody holds, and of what a campfire sells.

use serde::{Deserialize, Serialize};

use crate::grid::{Heading, Point, Ratio};
use crate::rules::{BoonId, ItemId, Lens, Shutter, Slots};

/// The most lamps that a player is told of at once.
pub const MOST_LAMPS: usize = 16;
/// The most that a campfire sets out.
pub const MOST_WARES: usize = 12;

/// It stays as it begins in a game without oil in which nobody shuts a lantern.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Lights {
    pub flame: FlameNews,
    pub lamps: Vec<LampNews>,
    /// What the last campfire set out. `Buy` counts in this list.
    pub wares: Vec<Listing>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct FlameNews {
    pub shutter: Shutter,
    /// Rounded up. `None` in a level without oil.
    pub oil: Option<u16>,
    /// The light that it casts, if that is not what the player's traits say.
    pub lens: Option<Lens>,
    /// What multiplies its thirst, while the woods do.
    pub thirst: Option<Ratio>,
}

/// A light that is in no player's hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LampNews {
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
pub struct Listing {
    pub ware: Ware,
    pub price: u16,
    pub is_sold: bool,
}

/// Why a ware cannot be had.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Snag {
    Sold,
    AwayFromFire,
    Unhurt,
    NoRoom,
    /// The free boon has yet to be chosen.
    FreeFirst,
    TooDear,
}

/// All of a player that decides what they can buy.
#[derive(Clone, Copy, Debug)]
pub struct Customer {
    pub oil: u16,
    pub is_by_fire: bool,
    pub is_hurt: bool,
    pub has_free_boon: bool,
    pub pockets: Slots,
}

impl Listing {
    /// `None` if the customer can have it.
    pub fn snag(self, customer: Customer) -> Option<Snag> {
        Some(match self.ware {
            _ if self.is_sold => Snag::Sold,
            _ if !customer.is_by_fire => Snag::AwayFromFire,
            Ware::Healing(_) if !customer.is_hurt => Snag::Unhurt,
            Ware::Item(_) if !customer.pockets.contains(&None) => Snag::NoRoom,
            Ware::Boon(_) if customer.has_free_boon => Snag::FreeFirst,
            _ if customer.oil < self.price => Snag::TooDear,
            _ => return None,
        })
    }
}
