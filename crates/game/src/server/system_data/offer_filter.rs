//! Keeps a campfire or a blessing from giving no decision: a boon that cannot act, or a ware that another beats.

use woodlands_core::common::{BoonId, Effect, ItemId, Modifier, Stats};

use super::inventory::Inventory;
use crate::server::resources::{ModifierUsefulness, Player};

impl Inventory<'_> {
    /// Drops the boons that could do nothing for this player, from a chunk of this leg on.
    pub(super) fn keep_useful_boons(&self, player: Player, chunk: usize, boons: &mut Vec<BoonId>) {
        if self.game.options.gives_only_what_acts {
            let usefulness = self.usefulness(player, chunk);
            boons.retain(|&boon| usefulness.can_use(self.game.tuning.boon(boon)));
        }
    }

    /// The item on sale at the `nth` campfire that a player reaches.
    pub(super) fn item_to_sell(&self, player: Player, nth: usize) -> Option<ItemId> {
        let usefulness = self.usefulness(player, self.first_fire_chunk());
        let is_a_choice = |item: &Modifier| usefulness.can_use(item) && !self.beats_other_wares(item);
        let mut items = self.game.loot_table.items.clone();
        items.retain(|&item| is_a_choice(self.game.tuning.item(item)));
        (!items.is_empty()).then(|| items[self.game.dice("wares", nth as u64).below(items.len())])
    }

    pub(super) fn first_fire_chunk(&self) -> usize {
        let map = &self.game.layout().map;
        map.terrain.campfires().iter().filter_map(|&fire| map.chunk_at(fire, 0)).min().unwrap_or(0)
    }

    /// Whether an item heals more cheaply than the fire does, or gives back the oil that it costs.
    fn beats_other_wares(&self, item: &Modifier) -> bool {
        let prices = self.game.tuning.wares;
        item.now.iter().chain(item.rules.iter().flat_map(|rule| &rule.then)).any(|effect| match *effect {
            Effect::Heal(health) => {
                u32::from(health) * u32::from(prices.healing) >= u32::from(prices.heals) * u32::from(prices.item)
            }
            Effect::Pour(oil) => oil >= prices.item,
            _ => false,
        })
    }

    fn usefulness(&self, player: Player, chunk: usize) -> ModifierUsefulness {
        let game = &self.game;
        ModifierUsefulness {
            road: game.loot_table.road_ahead(&game.level, game.leg, chunk),
            stats: Stats::new(&game.tuning, game.tuning.perks_of(&self.modifiers[player].boons, [])),
            pockets: self.pockets[player].0,
            oil: self.funds(player).oil,
        }
    }
}
