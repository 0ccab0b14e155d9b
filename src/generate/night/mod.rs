//! The night: a road of legs that fork at each campfire.
//!
//! A night draws a [`cast`] of creatures and lays out a [`road`], which says of each leg where it is, what it holds
//! and where it leads. A [`leg`] takes a [`pace`], and fills a [`lot`] for each of its beats with [`scenes`]. The road
//! ends in one of each [`climax`]. `data/night/` has all that is chosen from, and [`lore`] reads it.

mod chunk_builder;
mod creature_order;
mod encounters;
mod last_leg;
mod leg_builder;
mod leg_graph;
mod pacing;
mod settings;
mod tables;
#[cfg(test)]
mod tests;

use creature_order::CreatureOrder;
use leg_builder::LegBuilder;
use leg_graph::LegOutline;
use settings::NightSettings;

use crate::common::Difficulty;
use crate::grid::Dice;
use crate::level::{Leg, Plan};

/// The oil that a night begins with.
const OIL: u16 = 100;

/// The same night for everyone who asks with the same four values.
pub fn plan(players: usize, seed: u64, difficulty: Difficulty, depth: u8) -> Plan {
    let trials = NightSettings::new(players, difficulty, depth);
    let cast = CreatureOrder::choose(&trials, &mut Dice::new(seed, "cast", 0));
    let stages = leg_graph::lay_out(&cast, &mut Dice::new(seed, "road", 0));
    let mut builder = LegBuilder::new(seed, trials);
    let mut make = |stage: &LegOutline| {
        let (chunks, sweeps, about) = match stage.last_leg {
            Some(climax) => climax.build(stage, &mut builder),
            None => builder.build(stage),
        };
        let ways = stage.ways.iter().map(|&way| stages[way].name.to_owned()).collect();
        let name = stage.name.to_owned();
        let about = about.to_owned();
        Leg { name, about, chunks, sweeps, ways, prize: Some(stage.prize), worst: Some(stage.worst) }
    };
    let Leg { chunks, sweeps, ways, .. } = make(&stages[0]);
    Plan {
        format: Plan::FORMAT,
        name: format!("Night {seed}"),
        about: String::new(),
        difficulty: Some(difficulty),
        chunks,
        sweeps,
        watcher: true,
        boons: true,
        oil: Some(OIL),
        depth,
        ways,
        legs: stages[1..].iter().map(make).collect(),
    }
}

/// The creature without which no leg has this weather.
#[cfg(any(test, feature = "bench"))]
pub fn creature_needed_by(weather: crate::level::Weather) -> Option<crate::common::EnemyKind> {
    tables::REGIONS.iter().find(|tract| tract.weather == weather)?.needs
}
