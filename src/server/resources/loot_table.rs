//! The items, boons and bargains that a level can give at random.

use crate::common::{BoonId, DropPool, EnemyKind, GameOptions, ItemId, Modifier, Property, Tuning};
use crate::grid::{Dice, Tile};
use crate::level::Level;

pub struct LootTable {
    /// `items` and `boons` are in the tuning's order.
    pub items: Vec<ItemId>,
    pub boons: Vec<BoonId>,
    /// The shrines of each leg, with their bargains.
    pub shrines: Vec<Vec<(Tile, BoonId)>>,
}

impl LootTable {
    pub fn new(level: &Level, tuning: &Tuning, seed: u64, options: GameOptions) -> Self {
        let kinds = kinds_in(level);
        let has_a_use = |modifier: &Modifier| modifier.is_useful(|kind| kinds.contains(kind));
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
            shrines: shrines(level, tuning, &bargains),
        }
    }
}

/// The kinds placed on any leg, plus the path monster if any leg has a sweep.
fn kinds_in(level: &Level) -> Vec<EnemyKind> {
    let placed = level.layouts().iter().flat_map(|leg| &leg.enemies).map(|placed| placed.enemy.kind);
    let sweeps = level.plan().all_legs().any(|leg| !leg.sweeps.is_empty());
    let mut kinds: Vec<_> = placed.chain(sweeps.then_some(EnemyKind::with(Property::SweepsTrail))).collect();
    kinds.sort_unstable();
    kinds.dedup();
    kinds
}

/// A shrine that names no bargain gets the next one from `deck`, so none repeats until all have been used.
fn shrines(level: &Level, tuning: &Tuning, deck: &[BoonId]) -> Vec<Vec<(Tile, BoonId)>> {
    let mut deck = deck.iter().copied().cycle();
    let mut all = Vec::new();
    for (leg, layout) in level.plan().all_legs().zip(level.layouts()) {
        let chunks = leg.chunks.iter().zip(&layout.map.regions);
        let placed = chunks.flat_map(|(chunk, region)| chunk.shrines.iter().map(|it| (region.bounds.corner, it)));
        let dealt = placed.filter_map(|(corner, shrine)| {
            let named = shrine.bargain.as_deref().and_then(|name| tuning.content.bargain_named(name));
            Some((corner.offset(shrine.at.col, shrine.at.row), named.or_else(|| deck.next())?))
        });
        all.push(dealt.collect());
    }
    all
}
