//! The items, boons and bargains that a level can give at random.

use woodlands_core::common::{BoonId, DropPool, EnemyKind, GameOptions, ItemId, Modifier, Slots, Stats, Tuning};
use woodlands_core::grid::{Dice, Tile};
use woodlands_core::level::Level;

use super::modifier_usefulness::ModifierUsefulness;
use super::road_ahead::RoadAhead;

/// How many items are drawn in search of one that could act.
const MAX_DRAWS: usize = 16;

pub struct LootTable {
    /// `items` and `boons` are in the tuning's order.
    pub items: Vec<ItemId>,
    pub boons: Vec<BoonId>,
    /// The shrines of each leg, with their bargains.
    pub shrines: Vec<Vec<(Tile, BoonId)>>,
    /// What each leg holds by itself.
    whole_legs: Vec<RoadAhead>,
    /// Those of a player who begins each leg with nothing. Empty if anything may be given anywhere.
    usefulness: Vec<ModifierUsefulness>,
}

impl LootTable {
    pub fn new(level: &Level, tuning: &Tuning, seed: u64, options: GameOptions) -> Self {
        let legs = 0..level.layouts().len();
        let whole_legs: Vec<_> = legs.clone().map(|leg| RoadAhead::within_leg(level, leg, 0)).collect();
        let stats = Stats::new(tuning, []);
        let prospects_of = |leg: usize| {
            let road = whole_legs[leg].and_beyond(level, leg, &whole_legs);
            ModifierUsefulness { road, stats, pockets: Slots::default(), oil: 0 }
        };
        let usefulness: Vec<_> = legs.filter(|_| options.gives_only_what_acts).map(prospects_of).collect();
        let kinds: Vec<_> = EnemyKind::ALL.iter().filter(|&&kind| whole_legs.iter().any(|leg| leg.has(kind))).collect();
        let has_a_use = |modifier: &Modifier| modifier.is_useful(|kind| kinds.contains(&kind));
        let is_possible = |modifier: &Modifier| {
            [options.drop_pool, DropPool::Anywhere].contains(&modifier.found) && has_a_use(modifier)
        };
        let is_fair = |modifier: &Modifier| has_a_use(modifier) && (options.light_costs_oil || !modifier.needs_oil());
        let mut bargains: Vec<_> =
            tuning.content.boons_in_pool(DropPool::Shrine).filter(|&it| is_fair(tuning.boon(it))).collect();
        Dice::new(seed, "bargains", 0).shuffle(&mut bargains);
        Self {
            items: (0..tuning.content.items.len()).map(ItemId).filter(|&it| is_possible(tuning.item(it))).collect(),
            boons: (0..tuning.content.boons.len()).map(BoonId).filter(|&it| is_possible(tuning.boon(it))).collect(),
            shrines: shrines(level, tuning, &bargains, &usefulness),
            whole_legs,
            usefulness,
        }
    }

    /// What can still be met from the start of a chunk.
    pub fn road_ahead(&self, level: &Level, leg: usize, chunk: usize) -> RoadAhead {
        RoadAhead::within_leg(level, leg, chunk).and_beyond(level, leg, &self.whole_legs)
    }

    /// An item to be found on a leg. If none that is drawn could act, it is the first.
    pub fn draw_item(&self, tuning: &Tuning, leg: usize, mut dice: Dice) -> Option<ItemId> {
        let mut draw = || self.items.get(dice.below(self.items.len().max(1))).copied();
        let can_act = |&item: &ItemId| self.usefulness.get(leg).is_none_or(|it| it.can_use(tuning.item(item)));
        let first = draw()?;
        std::iter::once(first).chain(std::iter::from_fn(draw)).take(MAX_DRAWS).find(can_act).or(Some(first))
    }
}

/// A shrine that names no bargain gets the next one from `deck`, so none repeats until all have been used. It passes
/// over one that needs a creature which is no longer ahead.
fn shrines(
    level: &Level,
    tuning: &Tuning,
    deck: &[BoonId],
    usefulness: &[ModifierUsefulness],
) -> Vec<Vec<(Tile, BoonId)>> {
    let mut cards = deck.iter().copied().cycle();
    let mut all = Vec::new();
    for (index, (leg, layout)) in level.plan().all_legs().zip(level.layouts()).enumerate() {
        let is_ahead = |&kind: &EnemyKind| usefulness.get(index).is_none_or(|it| it.road.has(kind));
        let mut deal = || cards.by_ref().take(deck.len()).find(|&it| tuning.boon(it).is_useful(is_ahead));
        let chunks = leg.chunks.iter().zip(&layout.map.regions);
        let placed = chunks.flat_map(|(chunk, region)| chunk.shrines.iter().map(|it| (region.bounds.corner, it)));
        let dealt = placed.filter_map(|(corner, shrine)| {
            let named = shrine.bargain.as_deref().and_then(|name| tuning.content.bargain_named(name));
            Some((corner.offset(shrine.at.col, shrine.at.row), named.or_else(&mut deal)?))
        });
        all.push(dealt.collect());
    }
    all
}
