//! The settings of one night, worked out from its difficulty, its depth and the number of players.

use super::density::Density;
use super::party_extras::PartyExtras;
use super::tables::TABLES;
use crate::common::{Difficulty, EnemyKind, Property};

#[derive(Clone, Copy)]
pub struct NightSettings {
    pub players: usize,
    pub density: Density,
    /// `None` for one player.
    pub party: Option<&'static PartyExtras>,
    depth: u8,
}

impl NightSettings {
    pub fn new(players: usize, difficulty: Difficulty, depth: u8) -> Self {
        let party = TABLES.party_extras(players);
        let density = TABLES.density[&difficulty].busier(TABLES.depths.busier * u32::from(depth));
        let mut density = party.map_or(density, |party| density.times(party.density).times(TABLES.party));
        if depth >= TABLES.depths.false_friends {
            density.mimics = TABLES.depths.mimics;
        }
        Self { players: players.max(1), density, party, depth }
    }

    /// How many kinds of creature a night may have in all.
    pub fn kinds(&self) -> std::ops::RangeInclusive<i32> {
        let more = i32::from(self.depth.div_ceil(TABLES.depths.one_more_kind_every));
        TABLES.kinds.0 + more..=TABLES.kinds.1 + more
    }

    /// The percentage of hostile flowers that stay so. Where their grip can kill, there are fewer of them.
    pub fn flowers_kept(&self) -> u32 {
        if self.depth >= TABLES.depths.cruel_grip { TABLES.depths.flowers_kept } else { TABLES.flowers_kept }
    }

    /// The creatures that this depth's rules need.
    pub fn required_kinds(&self) -> Vec<EnemyKind> {
        let rules = [
            (self.false_flasks() > 0, EnemyKind::with(Property::PosesAsFlask)),
            (self.has_no_empty_logs(), EnemyKind::with(Property::LivesInLog)),
        ];
        rules.into_iter().filter(|&(applies, _)| applies).map(|(_, kind)| kind).collect()
    }

    /// The percentage of flasks that are Wisps instead.
    pub fn false_flasks(&self) -> u32 {
        if self.depth >= TABLES.depths.false_friends { TABLES.depths.wisps } else { 0 }
    }

    pub fn has_creature_pairs(&self) -> bool {
        self.depth >= TABLES.depths.creature_pairs
    }

    pub fn has_no_empty_logs(&self) -> bool {
        self.depth >= TABLES.depths.no_empty_logs
    }

    /// The percentage of logs that have a Tenant, once one has been met.
    pub fn tenants(&self, is_the_worst: bool) -> u32 {
        let usual = TABLES.tenants * if is_the_worst { 2 } else { 1 };
        if self.has_no_empty_logs() { usual.max(TABLES.depths.tenants) } else { usual }
    }
}
