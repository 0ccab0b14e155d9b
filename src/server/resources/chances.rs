//! Which items and boons chance can bring in a level.

use crate::level::Level;
use crate::rules::{BoonId, Charm, EnemyKind, ItemId, Provenance, Tuning};

/// Each list is in the tuning's order.
pub struct Chances {
    pub items: Vec<ItemId>,
    pub boons: Vec<BoonId>,
}

impl Chances {
    pub fn new(level: &Level, tuning: &Tuning) -> Self {
        let here = if level.plan().oil.is_some() { Provenance::Night } else { Provenance::Forest };
        let lives_here = |kind: &EnemyKind| {
            level.layouts().iter().flat_map(|leg| &leg.enemies).any(|placed| placed.enemy.kind == *kind)
        };
        let is_possible = |(_, charm): &(usize, &Charm)| {
            [here, Provenance::Anywhere].contains(&charm.found)
                && (charm.needs.is_empty() || charm.needs.iter().any(lives_here))
        };
        Self {
            items: tuning.items.iter().enumerate().filter(is_possible).map(|(index, _)| ItemId(index)).collect(),
            boons: tuning.boons.iter().enumerate().filter(is_possible).map(|(index, _)| BoonId(index)).collect(),
        }
    }
}
