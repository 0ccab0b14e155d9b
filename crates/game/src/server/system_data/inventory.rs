//! A player's items, boons and oil, and the stats that follow from them.

use specs::prelude::*;
use woodlands_core::common::{BoonId, Funds, GroundItems, ItemId, ModifierId, Stats};
use woodlands_core::grid::{Point, Ticks, Tile};

use super::lazy::{Lazy, LazyRead, LazyWrite};
use crate::protocol::SyncEvent;
use crate::server::components::{Decoy, Flame, Health, Modifiers, Pockets, RuleState, Shop, insert};
use crate::server::resources::{GameContext, Outbox, Player, ScoreTrackers};

/// The shortest time between two notices that the same modifier acted.
const NOTICE_GAP: Ticks = Ticks::seconds(8);

#[derive(SystemData)]
pub struct Inventory<'a> {
    pub game: ReadExpect<'a, GameContext>,
    pub outbox: Lazy<'a, Write<'a, Outbox>>,
    ground: Lazy<'a, Write<'a, GroundItems>>,
    pub pockets: LazyWrite<'a, Pockets>,
    pub modifiers: LazyWrite<'a, Modifiers>,
    pub stats: LazyWrite<'a, Stats>,
    pub health: LazyWrite<'a, Health>,
    decoys: LazyRead<'a, Decoy>,
    scores: Lazy<'a, Write<'a, ScoreTrackers>>,
    pub flames: LazyWrite<'a, Flame>,
    pub shops: LazyWrite<'a, Shop>,
    pub rule_states: LazyWrite<'a, RuleState>,
}

impl Inventory<'_> {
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
        self.flames[player].pour(self.game.tuning.oil.flask, self.stats[player].flask);
        self.outbox.to(player).push(SyncEvent::ItemFound { item });
        true
    }

    /// Picks up an item within reach, and drops the first item if the pockets are full. The new item goes last,
    /// so repeated swaps drop each item in turn.
    pub fn swap_item(&mut self, player: Player, at: Point) {
        let Some(&(tile, item)) = self.within_reach(at).first() else { return };
        let pockets = &mut self.pockets[player];
        let mut left = None;
        if item != ItemId::OIL && pockets.0.iter().all(Option::is_some) {
            left = pockets.0[0].take();
            pockets.0.rotate_left(1);
        }
        self.take(player, item);
        self.outbox.lay(&mut self.ground, tile, left);
    }

    /// Fills the empty pockets with random items.
    pub fn fill_pockets(&mut self, player: Player) {
        let game = &self.game;
        let pockets = &mut self.pockets[player];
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
        self.keep_useful_boons(player, self.first_fire_chunk(), &mut offer);
        offer.truncate(self.game.tuning.campfire.boons.into());
        self.modifiers[player].offer = offer;
    }

    pub(super) fn boons_to_offer(&self, player: Player) -> Vec<BoonId> {
        self.game.loot_table.boons.iter().copied().filter(|boon| !self.modifiers[player].boons.contains(boon)).collect()
    }

    pub fn heal(&mut self, player: Player, health: u16) -> u16 {
        self.health[player].heal(health, &self.stats[player])
    }

    /// Removes health, but leaves at least 1.
    pub fn bleed(&mut self, player: Player, blood: u16) {
        let Health(health) = &mut self.health[player];
        let bled = blood.min(health.saturating_sub(1));
        *health -= bled;
        let harm = &mut self.scores.of(player.id).other_harm;
        harm.bled = harm.bled.saturating_add(bled.into());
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
        let Some(tile) = self.bare_tile(at) else { return false };
        let Some(item) = self.pockets[player].0.iter_mut().find_map(Option::take) else { return false };
        self.outbox.lay(&mut self.ground, tile, Some(item));
        true
    }

    /// Gives the player the item of this name, or lays it at their feet if their pockets are full.
    pub fn give(&mut self, player: Player, name: &str, at: Point) -> bool {
        let Some(item) = self.game.tuning.content.item_named(name) else { return false };
        if !self.take(player, item)
            && let Some(tile) = self.bare_tile(at)
        {
            self.outbox.lay(&mut self.ground, tile, Some(item));
        }
        true
    }

    fn bare_tile(&self, at: Point) -> Option<Tile> {
        let is_bare =
            |&tile: &Tile| self.game.terrain().is_walkable(tile) && self.ground.near(tile, 0).next().is_none();
        std::iter::once(at.tile()).chain(at.tile().block()).find(is_bare)
    }

    pub fn funds(&self, player: Player) -> Funds {
        let oil = self.flames[player].oil().unwrap_or(0);
        let items = self.pockets[player].0.iter().flatten().count();
        Funds { oil, health: self.health[player].0, items }
    }

    /// The state of the player's rules. It is created on first use.
    pub fn rule_state(&mut self, player: Player) -> &mut RuleState {
        if !self.rule_states.contains(player.entity) {
            insert(&mut self.rule_states, player.entity, RuleState::default());
        }
        &mut self.rule_states[player]
    }

    /// Tells the player that a modifier has acted, unless they were told so recently.
    pub fn notify_acted(&mut self, player: Player, modifier: ModifierId) {
        let now = self.game.now;
        if self.rule_state(player).may_notify(modifier, now, NOTICE_GAP) {
            self.outbox.to(player).push(SyncEvent::RuleFired { charm: modifier });
        }
    }

    /// The stats that follow from the player's gear, boons, items in use and running rules.
    pub fn computed_stats(&self, player: Player) -> Stats {
        let tuning = &self.game.tuning;
        let from_rules = self
            .rule_states
            .get(player.entity)
            .into_iter()
            .flat_map(|state| state.perks(tuning, &self.game.level.plan().rules));
        Stats::new(tuning, self.modifiers[player].perks(tuning).chain(from_rules))
    }

    /// Recomputes the player's stats and sends them.
    pub fn update_stats(&mut self, player: Player) {
        let stats = self.computed_stats(player);
        self.stats[player] = stats;
        self.health[player].0 = self.health[player].0.min(stats.health);
        self.outbox.to(player).push(SyncEvent::StatsChanged(Box::new(stats)));
    }

    /// The same, but only if they have changed.
    pub fn update_stats_if_changed(&mut self, player: Player) {
        if self.computed_stats(player) != (Stats { is_partial: false, ..self.stats[player] }) {
            self.update_stats(player);
        }
    }
}
