//! What each stretch is made of, from `data/stretches.ron`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::density::Density;
use super::party_extras::PartyExtras;
use super::placement::Encounter;
use super::scenery::Landscape;
use crate::common::Difficulty;
use crate::grid::Dice;
use crate::level::Look;
use crate::parse::built_in;

pub static RECIPE: LazyLock<Recipe> = LazyLock::new(|| built_in(include_str!("../../data/stretches.ron")));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    pub stretches: Vec<Stretch>,
    /// The land of the finale and the dawn.
    pub clearing: Landscape,
    pub pressure: BTreeMap<Difficulty, Density>,
    /// By the number of players.
    parties: BTreeMap<usize, PartyExtras>,
}

impl Recipe {
    /// What so many players get besides. `None` for one.
    pub fn party(&self, players: usize) -> Option<&PartyExtras> {
        self.parties.range(..=players).next_back().map(|(_, party)| party)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stretch {
    pub look: Look,
    pub sign: String,
    load: Vec<u32>,
    sweeps: Vec<usize>,
    pub pieces: u32,
    lies: Vec<Landscape>,
    pub encounters: Vec<(u32, Encounter)>,
}

impl Stretch {
    /// How many encounters the chunk at this place has.
    pub fn load(&self, (place, length): (usize, usize)) -> u32 {
        self.load[place * self.load.len() / length.max(1) % self.load.len()]
    }

    pub fn has_sweep(&self, (place, _): (usize, usize), pressure: &Density) -> bool {
        let used = (self.sweeps.len() * pressure.sweeps / 100).max(1);
        self.sweeps.iter().take(used).any(|&sweep| sweep == place % self.load.len())
    }

    pub fn lie(&self, dice: &mut Dice) -> Landscape {
        dice.pick(&self.lies).copied().unwrap_or(RECIPE.clearing)
    }
}
