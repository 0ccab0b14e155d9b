//! What a player carries and has chosen, and the traits that follow from it.

use specs::prelude::*;

use super::lazy::{Lazy, LazyWrite};
use crate::grid::Point;
use crate::protocol::SyncEvent;
use crate::rules::{BoonId, GroundItems, ItemId, Knacks, Traits};
use crate::server::components::{Charms, Flame, Health, Pockets, Stall};
use crate::server::resources::{GameContext, Outbox, Player};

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
    pub flames: LazyWrite<'a, Flame>,
    pub stalls: LazyWrite<'a, Stall>,
}

impl Belongings<'_> {
    /// Pockets what lies on or beside the player's tile, while there is room.
    pub fn pick_up(&mut self, player: Player, at: Point) {
        for (tile, item) in self.ground.near(at.tile(), 1).collect::<Vec<_>>() {
            if self.take(player, item) {
                self.outbox.lay(&mut self.ground, tile, None);
            }
        }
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
        let Some((tile, item)) = self.ground.near(at.tile(), 1).next() else { return };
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

    /// Works out the traits and knacks again, after a charm was gained or lost.
    pub fn review_traits(&mut self, player: Player) {
        let (tuning, charms) = (&self.game.tuning, &self.charms[player]);
        let traits = Traits::new(tuning, charms.perks(tuning));
        self.knacks[player] = Knacks::new(tuning, charms.perks(tuning));
        (self.traits[player], self.health[player].0) = (traits, self.health[player].0.min(traits.health));
        self.outbox.to(player).push(SyncEvent::TraitsChanged(Box::new(traits)));
    }
}
