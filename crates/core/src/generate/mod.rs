//! Generates a night from a seed, as a plan that an author could have written.
//!
//! [`creature_order`] chooses the night's creatures, and [`leg_graph`] its legs and the ways between them. Then
//! [`ordinary_leg`] follows each leg's [`pacing`], and [`leg_builder`] adds its chunks: a [`trail_route`], perhaps
//! through a [`set_piece`], the [`scenery`] round it, and the [`encounters`] along it. One of a leg's [`rests`] passes
//! one of the [`enterable_places`], and [`omens`] fill the quiet. `Content` gives the regions and set pieces, and
//! [`tables`] the rest.

mod chunk_builder;
mod chunk_tiles;
mod creature_order;
mod density;
mod encounters;
mod enterable_places;
pub mod last_lamp;
mod last_leg;
mod leg_builder;
mod leg_graph;
mod leg_trail;
#[cfg(test)]
mod omen_tests;
mod omens;
mod ordinary_leg;
mod pacing;
mod party_extras;
mod placement;
mod rests;
mod scenery;
mod set_piece;
mod settings;
mod tables;
pub mod test_levels;
#[cfg(test)]
mod tests;
mod tile_content;
#[cfg(test)]
mod timing_tests;
mod trail_route;

use creature_order::CreatureOrder;
use leg_builder::LegBuilder;
use leg_graph::LegOutline;
pub use omens::fireside_watchers;
use settings::NightSettings;

use crate::common::{Difficulty, EnemyKind};
use crate::grid::Dice;
use crate::level::{Leg, Level, Origin, Plan};
use crate::parse::Report;

/// The oil that a night begins with.
const START_OIL: u16 = 100;
/// How many seeds a new night is picked from.
const SEEDS_TRIED: usize = 50;

/// Generates a night. The same four values always give the same night.
pub fn plan(players: usize, seed: u64, difficulty: Difficulty, depth: u8) -> Plan {
    let settings = NightSettings::new(players, difficulty, depth);
    let creatures = CreatureOrder::of_seed(seed, &settings);
    let legs = leg_graph::lay_out(&creatures, &mut Dice::new(seed, "road", 0));
    let mut builder = LegBuilder::new(seed, settings);
    let places: Vec<_> = legs.iter().filter(|leg| leg.last_leg.is_none()).map(|leg| builder.place_of(leg)).collect();
    let mut make = |leg: &LegOutline| {
        let (chunks, sweeps, about) = match leg.last_leg {
            Some(last_leg) => last_leg.build(leg, &mut builder),
            None => ordinary_leg::build(leg, &mut builder),
        };
        let ways = leg.ways.iter().map(|&way| legs[way].name.to_owned()).collect();
        let name = leg.name.to_owned();
        let about = about.to_owned();
        Leg { name, about, chunks, sweeps, ways, prize: Some(leg.prize), worst: Some(leg.worst) }
    };
    let Leg { chunks, sweeps, ways, .. } = make(&legs[0]);
    let mut night = Plan {
        format: Plan::FORMAT,
        name: format!("Night {seed}"),
        about: String::new(),
        difficulty: Some(difficulty),
        chunks,
        sweeps,
        watcher: true,
        boons: true,
        oil: Some(START_OIL),
        depth,
        ways,
        legs: legs[1..].iter().map(make).collect(),
        flags: places.iter().flat_map(|place| place.flags.clone()).collect(),
        rules: places.iter().flat_map(|place| place.rules()).collect(),
        ..Plan::default()
    };
    night.rules.append(&mut builder.omens.rules);
    last_lamp::append(&mut night, players);
    night
}

/// How many legs come before a last leg.
pub const ORDINARY_LEGS: usize = tables::NightTables::FIRES;

/// The creature without which no leg has this weather.
pub fn creature_needed_by(weather: crate::level::Weather) -> Option<EnemyKind> {
    crate::common::Content::regions().iter().find(|region| region.weather == weather)?.needs
}

#[warn(missing_docs, clippy::missing_errors_doc)]
impl Level {
    /// The night that `woodlands play --seed` plays. Give `Simulation` the same seed
    /// for the same game.
    ///
    /// # Panics
    /// Never: every level that the generator makes can be played.
    #[must_use]
    pub fn generate(seed: u64, difficulty: Difficulty) -> Self {
        Self::night(1, seed, difficulty, 0)
    }

    fn night(players: usize, seed: u64, difficulty: Difficulty, depth: u8) -> Self {
        Self::from_plan(plan(players, seed, difficulty, depth))
            .unwrap_or_else(|why| panic!("the night of seed {seed} is wrong: {why}"))
    }
}

impl Origin {
    /// The seed of a new game. A night's is picked to show the player few new creatures, but one while any is left.
    pub fn seed_for(&self, has_met: impl Fn(EnemyKind) -> bool) -> u64 {
        let Self::Night(loadout) = self else { return self.fresh_seed() };
        let seeds = std::iter::repeat_with(Self::random_seed).take(SEEDS_TRIED);
        creature_order::gentlest_seed(seeds, loadout.depth, has_met).unwrap_or_default()
    }

    /// Loads or generates the level. Only a night depends on the seed and the difficulty.
    pub fn level(&self, seed: u64, difficulty: Option<Difficulty>) -> Result<Level, Report> {
        self.level_for(1, seed, difficulty)
    }

    /// Like [`Self::level`], for a party. A written level is the same for any number of players.
    pub fn level_for(&self, players: usize, seed: u64, difficulty: Option<Difficulty>) -> Result<Level, Report> {
        match self {
            Self::Night(_) | Self::DailyNight => {
                Ok(Level::night(players, seed, difficulty.unwrap_or_default(), self.loadout().depth))
            }
            Self::BuiltIn(_) | Self::File(_) | Self::InPack { .. } => {
                self.source()?.read(crate::common::Content::built_in())
            }
            Self::Run | Self::Daily => Err(Report::about("the old forest", "only its sessions have its level")),
        }
    }
}
