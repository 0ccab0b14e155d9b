//! A player's items, boons and oil, and the stats that follow from them.

use specs::prelude::*;

use super::lazy::{Lazy, LazyRead, LazyWrite};
use crate::grid::{Point, Ticks, Tile};
use crate::protocol::SyncEvent;
use crate::rules::{BoonId, CharmId, GroundItems, ItemId, Knacks, Purse, Traits};
use crate::server::components::{Charms, Decoy, Flame, Health, Pockets, Stall, Sway, give};
use crate::server::resources::{GameContext, Outbox, Player};

/// The shortest time between two notices that the same modifier acted.
const SIGN_GAP: Ticks = Ticks::seconds(8);

#[derive(SystemData)]
pub struct Belongings<'a> {
    pub game: ReadExpect<'a, GameContext>,
    pub outbox: Lazy<'a, Write<'a, Outbox>>,
    ground: Lazy<'a, Write<'a, GroundItems>>,
    pub pockets: LazyWrite<'a, Pockets>,
    pub charms: LazyWrite<'a, Charms>,
    pub traits: WriteStorage<'a, Traits>,
    pub knacks: LazyWrite<'a, Knacks>,
    pub health: LazyWrite<'a, Health>,
    decoys: LazyRead<'a, Decoy>,
    pub flames: LazyWrite<'a, Flame>,
    pub stalls: LazyWrite<'a, Stall>,
    pub sways: LazyWrite<'a, Sway>,
}

impl Belongings<'_> {
    /// Picks up the items on or beside the player's tile, while there is room.
    pub fn pick_up(&mut self, player: Player, at: Point) {
        for (tile, item) in self.within_reach(at) {
            if self.take(player, item) {
                self.outbox.lay(&mut self.ground, tile, None);
            }
        }
    }

    fn within_reach(&self, at: Point) -> Vec<(Tile, ItemId)> {
        let is_real = |&(tile, _): &(Tile, ItemId)| self.decoys.as_slice().iter().all(|decoy| decoy.0 != tile);
        self.ground.near(at.tile(), 1).filter(is_real).collect()
    }

    /// Pours an oil flask into the lantern, or puts any other item in a pocket. Returns false if there is no room.
    fn take(&mut self, player: Player, item: ItemId) -> bool {
        if item != ItemId::OIL {
            return self.pockets[player].put(item, self.outbox.to(player));
        }
        self.flames[player].pour(self.game.tuning.oil.flask, self.knacks[player].flask);
        self.outbox.to(player).push(SyncEvent::ItemFound { item });
        true
    }

    /// Picks up an item within reach, and drops the first item if the pockets are full. The new item goes last,
    /// so repeated swaps drop each item in turn.
    pub fn swap_item(&mut self, player: Player, at: Point) {
        let Some(&(tile, item)) = self.within_reach(at).first() else { return };
        let (pockets, mut left) = (&mut self.pockets[player], None);
        if item != ItemId::OIL && pockets.0.iter().all(Option::is_some) {
            left = pockets.0[0].take();
            pockets.0.rotate_left(1);
        }
        self.take(player, item);
        self.outbox.lay(&mut self.ground, tile, left);
    }

    /// Fills the empty pockets with random items.
    pub fn forage(&mut self, player: Player) {
        let (game, pockets) = (&self.game, &mut self.pockets[player]);
        for slot in 0..pockets.0.len() as u64 {
            if let Some(item) = game.random_item("forage", u64::from(game.now.0) * 4 + slot) {
                pockets.put(item, self.outbox.to(player));
            }
        }
    }

    /// Offers some of the boons that the player does not have yet, at the `nth` campfire that they reach.
    pub fn offer_boons(&mut self, player: Player, nth: usize) {
        let mut offer = self.boons_to_offer(player);
        self.game.dice("boons", nth as u64).shuffle(&mut offer);
        offer.truncate(self.game.tuning.campfire.boons.into());
        self.charms[player].offer = offer;
    }

    pub(super) fn boons_to_offer(&self, player: Player) -> Vec<BoonId> {
        self.game.chances.boons.iter().copied().filter(|boon| !self.charms[player].boons.contains(boon)).collect()
    }

    pub fn heal(&mut self, player: Player, health: u16) -> u16 {
        self.health[player].heal(health, &self.traits[player])
    }

    /// Removes health, but leaves at least 1.
    pub fn bleed(&mut self, player: Player, blood: u16) {
        let Health(health) = &mut self.health[player];
        *health = health.saturating_sub(blood).max((*health).min(1));
    }

    /// Removes the first `items` items from the pockets.
    pub fn forfeit(&mut self, player: Player, items: u8) {
        self.pockets[player]
            .0
            .iter_mut()
            .filter(|slot| slot.is_some())
            .take(items.into())
            .for_each(|slot| *slot = None);
    }

    /// Drops the first item in the pockets on or beside `at`. Returns false if there is no item or no free tile.
    pub fn drop_item(&mut self, player: Player, at: Point) -> bool {
        let is_bare =
            |&tile: &Tile| self.game.terrain().is_walkable(tile) && self.ground.near(tile, 0).next().is_none();
        let Some(tile) = std::iter::once(at.tile()).chain(at.tile().block()).find(is_bare) else { return false };
        let Some(item) = self.pockets[player].0.iter_mut().find_map(Option::take) else { return false };
        self.outbox.lay(&mut self.ground, tile, Some(item));
        true
    }

    pub fn purse(&self, player: Player) -> Purse {
        let (oil, items) = (self.flames[player].oil().unwrap_or(0), self.pockets[player].0.iter().flatten().count());
        Purse { oil, health: self.health[player].0, items }
    }

    /// The state of the player's rules. It is created on first use.
    pub fn sway(&mut self, player: Player) -> &mut Sway {
        if !self.sways.contains(player.entity) {
            give(&mut self.sways, player.entity, Sway::default());
        }
        &mut self.sways[player]
    }

    /// Tells the player that a modifier has acted, unless they were told so recently.
    pub fn sign(&mut self, player: Player, charm: CharmId) {
        let now = self.game.now;
        if self.sway(player).may_sign(charm, now, SIGN_GAP) {
            self.outbox.to(player).push(SyncEvent::Acted { charm });
        }
    }

    /// Recomputes the player's stats after a modifier was gained or lost, and always sends them.
    pub fn review_traits(&mut self, player: Player) {
        if !self.refresh_traits(player) {
            self.outbox.to(player).push(SyncEvent::TraitsChanged(Box::new(self.traits[player])));
        }
    }

    /// Recomputes the player's stats, and sends them only if they changed. Returns true if they did.
    pub fn refresh_traits(&mut self, player: Player) -> bool {
        let (tuning, charms, sway) = (&self.game.tuning, &self.charms[player], self.sways.get(player.entity));
        let perks = || charms.perks(tuning).chain(sway.into_iter().flat_map(|sway| sway.perks(tuning)));
        let traits = Traits::new(tuning, perks());
        self.knacks[player] = Knacks::new(tuning, perks());
        self.health[player].0 = self.health[player].0.min(traits.health);
        let differ = std::mem::replace(&mut self.traits[player], traits) != traits;
        self.outbox.to(player).extend(differ.then(|| SyncEvent::TraitsChanged(Box::new(traits))));
        differ
    }
}
