//! What a player carries and has chosen, and the traits that follow from it.

use specs::prelude::*;

use super::lazy::{Lazy, LazyRead, LazyWrite};
use crate::grid::{Point, Ticks, Tile};
use crate::protocol::SyncEvent;
use crate::rules::{BoonId, CharmId, GroundItems, ItemId, Knacks, Purse, Traits};
use crate::server::components::{Charms, Decoy, Flame, Health, Pockets, Stall, Sway, give};
use crate::server::resources::{GameContext, Outbox, Player};

/// The least time between two signs of one charm.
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
    /// Pockets what lies on or beside the player's tile, while there is room.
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

    /// Pours a flask, or pockets anything else. False if there is no room for it.
    fn take(&mut self, player: Player, item: ItemId) -> bool {
        if item != ItemId::OIL {
            return self.pockets[player].put(item, self.outbox.to(player));
        }
        self.flames[player].pour(self.game.tuning.oil.flask, self.knacks[player].flask);
        self.outbox.to(player).push(SyncEvent::ItemFound { item });
        true
    }

    /// With full pockets, leaves the first item for one within reach. The new one goes last, so that
    /// swapping again offers each in turn.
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

    /// Fills the empty pockets.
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

    /// Takes health, but never the last.
    pub fn bleed(&mut self, player: Player, blood: u16) {
        let Health(health) = &mut self.health[player];
        *health = health.saturating_sub(blood).max((*health).min(1));
    }

    /// Empties the first pockets that hold anything.
    pub fn forfeit(&mut self, player: Player, items: u8) {
        self.pockets[player]
            .0
            .iter_mut()
            .filter(|slot| slot.is_some())
            .take(items.into())
            .for_each(|slot| *slot = None);
    }

    /// Lays the first item in the pockets on or beside a place. False if there is none, or no bare ground.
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

    /// The state of the player's rules, which they have from now on.
    pub fn sway(&mut self, player: Player) -> &mut Sway {
        if !self.sways.contains(player.entity) {
            give(&mut self.sways, player.entity, Sway::default());
        }
        &mut self.sways[player]
    }

    /// Tells the player that a charm has come into play, unless they were told lately.
    pub fn sign(&mut self, player: Player, charm: CharmId) {
        let now = self.game.now;
        if self.sway(player).may_sign(charm, now, SIGN_GAP) {
            self.outbox.to(player).push(SyncEvent::Acted { charm });
        }
    }

    /// Works out the traits and knacks again, after a charm was gained or lost.
    pub fn review_traits(&mut self, player: Player) {
        if !self.refresh_traits(player) {
            self.outbox.to(player).push(SyncEvent::TraitsChanged(Box::new(self.traits[player])));
        }
    }

    /// The same, but the player is told only if their traits differ. True if they do.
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
