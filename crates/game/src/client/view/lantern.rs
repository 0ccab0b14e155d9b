//! The player's lantern and oil, seeing in the dark, other lights, and what oil can buy.

use woodlands_core::common::ItemId;
use woodlands_core::grid::{Point, Studs, Ticks, Tile};

use super::View;
use crate::protocol::{Buyer, FlameState, PurchaseError, ShopEntry};

#[doc(hidden)]
impl<'a> View<'a> {
    pub fn flame(&self) -> &'a FlameState {
        &self.client.state.lights.flame
    }

    pub fn is_shuttered(&self) -> bool {
        self.lantern.is_shut()
    }

    /// `None` in a level without oil.
    pub fn oil(&self) -> Option<u16> {
        self.flame().oil
    }

    /// Whether so little oil is left that the light is short.
    pub fn is_guttering(&self) -> bool {
        self.oil().is_some_and(|oil| oil < self.tuning().oil.gutters_below) && !self.stats().respite
    }

    /// How long the lantern has been shut, as far as the host has told.
    pub fn dark_for(&self) -> Ticks {
        if self.is_shuttered() { self.flame().shutter.dark_for(self.now()) } else { Ticks(0) }
    }

    /// Whether the player's eyes are used to the dark.
    pub fn eyes_adjusted(&self) -> bool {
        self.dark_for() > self.stats().adjusts_after(self.tuning())
    }

    /// Whether it has been dark for so long that dread fills on the path.
    pub fn is_dark_too_long(&self) -> bool {
        self.dark_for() > self.tuning().dark.dread_after && !self.me().stance.safe
    }

    /// How far the ground shows once the eyes have adjusted to the dark.
    pub(crate) fn dark_glow(&self) -> Studs {
        self.stats().dark_glow(self.tuning())
    }

    pub(super) fn is_in_glow(&self, tile: Tile) -> bool {
        let here = self.lantern.tile();
        let client = self.client;
        client.glow.contains(here, tile) || self.is_shuttered() && client.dark_glow.contains(here, tile)
    }

    /// Whether a tell on this tile shows: by any light, or to eyes that are used to the dark.
    pub fn can_make_out(&self, tile: Tile) -> bool {
        self.is_lit(tile) || self.is_shuttered() && self.client.dark_glow.contains(self.lantern.tile(), tile)
    }

    /// Whether a creature there would show: in the light, or to one who can see in the dark.
    pub fn sees(&self, at: Point) -> bool {
        self.is_in_light(at)
            || self.can_make_out(at.tile()) && self.is_shuttered() && self.stats().night_eyes > Studs(0)
    }

    /// The flasks that are near enough to shine, through trees too.
    pub fn flasks(&self) -> impl Iterator<Item = Point> + use<'a> {
        let here = self.at();
        let range = self.tuning().oil.flask_shines;
        let items = self.replica().items.near(here.tile(), range.tiles().min(32) + 1);
        let flasks = items.filter(|&(_, item)| item == ItemId::OIL).map(|(tile, _)| tile.centre());
        flasks.filter(move |at| at.is_within(range, here))
    }

    pub(super) fn item_shines(&self, tile: Tile, item: ItemId) -> bool {
        item == ItemId::OIL && tile.centre().is_within(self.tuning().oil.flask_shines, self.at())
    }

    /// What the last campfire sells, in the order of `Buy`'s index, each with the reason why it cannot be bought.
    pub fn wares(&self) -> impl Iterator<Item = (ShopEntry, Option<PurchaseError>)> + use<'a> {
        let me = self.me();
        let buyer = Buyer {
            oil: self.oil().unwrap_or(0),
            is_by_fire: me.stance.safe,
            is_hurt: me.vitals.health < me.stats.health,
            has_free_boon: !me.offer.is_empty(),
            pockets: me.pockets,
        };
        self.client.state.lights.wares.iter().map(move |&entry| (entry, entry.purchase_error(buyer)))
    }
}
