//! From a seed to a night.

use crate::level::{Leg, Plan};
use crate::rules::Difficulty;

pub fn plan(players: usize, seed: u64, difficulty: Difficulty, depth: u8) -> Plan {
    let forest = |nth: u64| super::plan_for(players, seed.wrapping_add(nth), difficulty, 9);
    let names = |names: &[&str]| names.iter().map(|&name| name.to_owned()).collect();
    let leg = |nth, name: &str, ways| {
        let Plan { chunks, sweeps, .. } = forest(nth);
        Leg { name: name.to_owned(), chunks, sweeps, ways: names(ways), ..Leg::default() }
    };
    let legs = vec![leg(1, "ford", &["home"]), leg(2, "ridge", &["home"]), leg(3, "home", &[])];
    Plan { name: format!("Night {seed}"), oil: Some(100), depth, ways: names(&["ford", "ridge"]), legs, ..forest(0) }
}
