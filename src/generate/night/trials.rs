//! The settings of one night, worked out from its difficulty, its depth and the number of players.

use super::lore::LORE;
use crate::generate::extras::Extras;
use crate::generate::pressure::Pressure;
use crate::generate::stretch::RECIPE;
use crate::rules::{Difficulty, EnemyKind};

#[derive(Clone, Copy)]
pub struct Trials {
    pub players: usize,
    pub pressure: Pressure,
    /// `None` for one player.
    pub party: Option<&'static Extras>,
    depth: u8,
}

impl Trials {
    pub fn new(players: usize, difficulty: Difficulty, depth: u8) -> Self {
        let (party, pressure) = (RECIPE.party(players), LORE.pressure[&difficulty]);
        let mut pressure = party.map_or(pressure, |party| pressure.times(party.pressure).times(LORE.party));
        if depth >= LORE.depths.false_friends {
            pressure.mimics = LORE.depths.mimics;
        }
        Self { players: players.max(1), pressure, party, depth }
    }

    /// The creatures that this depth's rules need.
    pub fn required(&self) -> Vec<EnemyKind> {
        let rules = [(self.false_flasks() > 0, EnemyKind::Wisp), (self.has_no_empty_logs(), EnemyKind::Tenant)];
        rules.into_iter().filter(|&(applies, _)| applies).map(|(_, kind)| kind).collect()
    }

    /// The percentage of flasks that are Wisps instead.
    pub fn false_flasks(&self) -> u32 {
        if self.depth >= LORE.depths.false_friends { LORE.depths.wisps } else { 0 }
    }

    pub fn has_bad_company(&self) -> bool {
        self.depth >= LORE.depths.bad_company
    }

    pub fn has_no_empty_logs(&self) -> bool {
        self.depth >= LORE.depths.no_empty_logs
    }

    /// The percentage of logs that have a Tenant, once one has been met.
    pub fn tenants(&self, is_the_worst: bool) -> u32 {
        let usual = LORE.tenants * if is_the_worst { 2 } else { 1 };
        if self.has_no_empty_logs() { usual.max(LORE.depths.tenants) } else { usual }
    }
}
