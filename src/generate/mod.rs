//! Generates a night from a seed, as a plan that an author could have written.
//!
//! [`creature_order`] chooses the night's creatures, and [`leg_graph`] its legs and the ways between them. Then
//! [`leg_builder`] builds each leg chunk by chunk: a [`trail_route`], perhaps through a [`set_piece`], the [`scenery`]
//! round it, and the [`encounters`] along it. `Content` gives the regions and set pieces, and [`tables`] the rest.

mod chunk_builder;
mod chunk_grid;
mod creature_order;
mod density;
mod encounters;
pub mod last_lamp;
mod last_leg;
mod leg_builder;
mod leg_graph;
mod pacing;
mod party_extras;
mod placement;
mod scenery;
mod set_piece;
mod settings;
mod tables;
#[cfg(test)]
mod tests;
mod tile_content;
mod trail_route;

use creature_order::CreatureOrder;
use leg_builder::LegBuilder;
use leg_graph::LegOutline;
use settings::NightSettings;

use crate::common::Difficulty;
use crate::grid::Dice;
use crate::level::{Leg, Level, Origin, Plan};
use crate::parse::Report;

/// The oil that a night begins with.
const START_OIL: u16 = 100;

/// Generates a night. The same four values always give the same night.
pub fn plan(players: usize, seed: u64, difficulty: Difficulty, depth: u8) -> Plan {
    let settings = NightSettings::new(players, difficulty, depth);
    let creatures = CreatureOrder::choose(&settings, &mut Dice::new(seed, "cast", 0));
    let legs = leg_graph::lay_out(&creatures, &mut Dice::new(seed, "road", 0));
    let mut builder = LegBuilder::new(seed, settings);
    let mut make = |leg: &LegOutline| {
        let (chunks, sweeps, about) = match leg.last_leg {
            Some(last_leg) => last_leg.build(leg, &mut builder),
            None => builder.build(leg),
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
        ..Plan::default()
    };
    last_lamp::append(&mut night, players);
    night
}

/// The creature without which no leg has this weather.
#[cfg(any(test, feature = "bench"))]
pub fn creature_needed_by(weather: crate::level::Weather) -> Option<crate::common::EnemyKind> {
    crate::common::Content::regions().iter().find(|region| region.weather == weather)?.needs
}

impl Level {
    /// The night that `woodlands play --seed` plays. Give [`Simulation`](crate::Simulation) the same seed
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
