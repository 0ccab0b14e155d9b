//! The campfire shop, where a player pays with oil.

use woodlands_core::common::BoonId;
use woodlands_core::grid::Ratio;
use woodlands_core::sort;

use super::inventory::Inventory;
use crate::protocol::{Buyer, MAX_WARES, ShopEntry, SyncEvent, Ware};
use crate::server::resources::Player;

impl Inventory<'_> {
    /// Stocks the shop of the `nth` campfire that a player reaches. Call it after the boons have been offered.
    pub fn stock_shop(&mut self, player: Player, nth: usize) {
        if !self.game.options.light_costs_oil || !self.game.level.plan().shop {
            return;
        }
        let prices = self.game.tuning.wares;
        let offer = self.modifiers[player].offer.clone();
        let item = self.item_to_sell(player, nth).map(|item| (Ware::Item(item), prices.item));
        let new_offer = (!offer.is_empty()).then_some((Ware::NewOffer, prices.new_offer));
        let wares = [(Ware::Healing(prices.heals), prices.healing)].into_iter().chain(item).chain(new_offer);
        self.shops[player].0 = wares.map(|(ware, price)| self.listing(player, ware, price)).collect();
        self.list_boons(player, &offer);
    }

    fn listing(&self, player: Player, ware: Ware, price: u16) -> ShopEntry {
        let price = i64::from(price) * i64::from(self.stats[player].prices.0) / i64::from(Ratio::ONE.0);
        ShopEntry { ware, price: u16::try_from(price).unwrap_or(u16::MAX), is_sold: false }
    }

    fn list_boons(&mut self, player: Player, boons: &[BoonId]) {
        let price = self.game.tuning.wares.boon;
        let listings: Vec<_> = boons.iter().map(|&boon| self.listing(player, Ware::Boon(boon), price)).collect();
        let shop = &mut self.shops[player].0;
        shop.retain(|it| !matches!(it.ware, Ware::Boon(_)));
        shop.extend(listings);
        shop.truncate(MAX_WARES);
    }

    /// Charges the player for a ware, if they can buy it. Returns the ware, which the caller must hand over.
    pub fn sell(&mut self, player: Player, index: usize, is_by_fire: bool) -> Option<Ware> {
        let buyer = Buyer {
            oil: self.flames[player].oil()?,
            is_by_fire,
            is_hurt: self.health[player].0 < self.stats[player].health,
            has_free_boon: !self.modifiers[player].offer.is_empty(),
            pockets: self.pockets[player].0,
        };
        let listing = self.shops[player].0.get_mut(index).filter(|it| it.purchase_error(buyer).is_none())?;
        let ShopEntry { ware, price, .. } = *listing;
        match ware {
            Ware::NewOffer => listing.price = price.saturating_add(self.game.tuning.wares.new_offer),
            Ware::Boon(_) => self.take_off_sale(player, |it| matches!(it, Ware::Boon(_) | Ware::NewOffer)),
            Ware::Healing(_) | Ware::Item(_) => listing.is_sold = true,
        }
        self.flames[player].pay(price);
        self.outbox.to(player).push(SyncEvent::Bought { ware, price });
        Some(ware)
    }

    pub fn take_off_sale(&mut self, player: Player, is_gone: impl Fn(Ware) -> bool) {
        self.shops[player].0.iter_mut().for_each(|it| it.is_sold |= is_gone(it.ware));
    }

    /// Replaces the boons on sale with different ones, if possible. An unused free offer changes to match.
    pub fn renew_offer(&mut self, player: Player) {
        let shop = &self.shops[player].0;
        let is_on_sale = |boon: &BoonId| shop.iter().any(|it| it.ware == Ware::Boon(*boon));
        let price = shop.iter().find(|it| it.ware == Ware::NewOffer).map_or(0, |it| it.price);
        let mut boons = self.boons_to_offer(player);
        self.game.dice("new offer", u64::from(self.game.now.0) << 16 | u64::from(price)).shuffle(&mut boons);
        self.keep_useful_boons(player, self.first_fire_chunk(), &mut boons);
        sort::by_key(&mut boons, is_on_sale);
        boons.truncate(self.game.tuning.campfire.boons.into());
        self.list_boons(player, &boons);
        if !self.modifiers[player].offer.is_empty() {
            self.modifiers[player].offer.clone_from(&boons);
            self.outbox.to(player).push(SyncEvent::Offered { offer: boons });
        }
    }
}
