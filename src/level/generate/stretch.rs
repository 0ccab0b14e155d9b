//! What each stretch is made of, from `data/stretches.ron`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::Role;
use super::encounter::Encounter;
use crate::grid::Dice;
use crate::level::Look;
use crate::rules::Difficulty;
use crate::text::built_in;

static RECIPE: LazyLock<Recipe> = LazyLock::new(|| built_in(include_str!("../../../data/stretches.ron")));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Recipe {
    stretches: Vec<Stretch>,
    clearing: Lie,
    pressure: BTreeMap<Difficulty, Pressure>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stretch {
    pub look: Look,
    pub sign: String,
    load: Vec<u32>,
    sweeps: Vec<usize>,
    pub pieces: u32,
    lies: Vec<Lie>,
    encounters: Vec<(u32, Encounter)>,
}

/// The lie of the land in one chunk. All but `room` are percentages.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Lie {
    /// How many tiles from the trail the trees close in.
    pub room: i32,
    pub trees: u32,
    pub rocks: u32,
    pub reeds: u32,
    pub water: u32,
}

/// What a difficulty changes in what is placed. All are percentages.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pressure {
    encounters: u32,
    sweeps: usize,
    pub hostile: u32,
    pub mimics: u32,
    pub items: u32,
}

impl Stretch {
    pub fn all() -> &'static [Self] {
        &RECIPE.stretches
    }

    /// How many encounters the chunk at this place has.
    pub fn load(&self, (place, length): (usize, usize)) -> u32 {
        self.load[place * self.load.len() / length.max(1) % self.load.len()]
    }

    pub fn has_sweep(&self, (place, _): (usize, usize), pressure: &Pressure) -> bool {
        let used = (self.sweeps.len() * pressure.sweeps / 100).max(1);
        self.sweeps.iter().take(used).any(|&sweep| sweep == place % self.load.len())
    }

    pub fn lie(&self, role: Role, dice: &mut Dice) -> Lie {
        dice.pick(&self.lies).copied().filter(|_| matches!(role, Role::Trail | Role::Camp)).unwrap_or(RECIPE.clearing)
    }

    pub fn encounter(&self, dice: &mut Dice) -> Option<Encounter> {
        let mut roll = dice.below(self.encounters.iter().map(|&(weight, _)| weight as usize).sum()) as u32;
        self.encounters
            .iter()
            .find(|&&(weight, _)| roll.checked_sub(weight).map(|left| roll = left).is_none())
            .map(|&(_, encounter)| encounter)
    }
}

impl Pressure {
    pub fn of(difficulty: Difficulty) -> &'static Self {
        &RECIPE.pressure[&difficulty]
    }

    /// A number of encounters at this difficulty. The fraction left over is a chance of one more.
    pub fn scale(&self, load: u32, dice: &mut Dice) -> u32 {
        (load * self.encounters + dice.below(100) as u32) / 100
    }
}
