//! The night: a road of legs that fork at each campfire.
//!
//! A night draws a [`cast`] of creatures and lays out a [`road`], which says of each leg where it is, what it holds
//! and where it leads. A [`leg`] takes a [`pace`], and fills a [`lot`] for each of its beats with [`scenes`]. The road
//! ends in one of each [`climax`]. `data/night/` has all that is chosen from, and [`lore`] reads it.

mod cast;
mod climax;
mod leg;
mod lore;
mod lot;
mod pace;
mod road;
mod scenes;
#[cfg(test)]
mod tests;
mod trials;

use cast::Cast;
use leg::Surveyor;
use road::Stage;
use trials::Trials;

use crate::grid::Dice;
use crate::level::{Leg, Plan};
use crate::rules::Difficulty;

/// The oil that a night begins with.
const OIL: u16 = 100;

/// The same night for everyone who asks with the same four values.
pub fn plan(players: usize, seed: u64, difficulty: Difficulty, depth: u8) -> Plan {
    let trials = Trials::new(players, difficulty, depth);
    let cast = Cast::draw(&trials, &mut Dice::new(seed, "cast", 0));
    let stages = road::lay_out(&cast, &mut Dice::new(seed, "road", 0));
    let mut surveyor = Surveyor::new(seed, trials);
    let mut make = |stage: &Stage| {
        let (chunks, sweeps, about) = match stage.climax {
            Some(climax) => climax.survey(stage, &mut surveyor),
            None => surveyor.survey(stage),
        };
        let ways = stage.ways.iter().map(|&way| stages[way].name.to_owned()).collect();
        let (name, about) = (stage.name.to_owned(), about.to_owned());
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
pub fn creature_needed_by(weather: crate::level::Weather) -> Option<crate::rules::EnemyKind> {
    lore::TRACTS.iter().find(|tract| tract.weather == weather)?.needs
}
