//! How many dangers and rewards the generator places.

use serde::Deserialize;

use super::feature::Feature;
use crate::grid::Dice;
use crate::rules::EnemyKind;

/// What a difficulty changes in what is placed. All are percentages.
#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pressure {
    encounters: u32,
    pub sweeps: usize,
    hostile: u32,
    pub mimics: u32,
    pub items: u32,
}

impl Pressure {
    /// Multiplies each percentage by the matching one of `by`.
    pub fn times(self, by: Self) -> Self {
        Self {
            encounters: self.encounters * by.encounters / 100,
            sweeps: self.sweeps * by.sweeps / 100,
            hostile: self.hostile * by.hostile / 100,
            mimics: self.mimics * by.mimics / 100,
            items: self.items * by.items / 100,
        }
    }

    /// Scales a number of encounters. The fraction left over is the chance of one more.
    pub fn scale(&self, load: u32, dice: &mut Dice) -> u32 {
        (load * self.encounters + dice.below(100) as u32) / 100
    }

    pub fn hostile_or_not(&self, kind: EnemyKind, dice: &mut Dice) -> Feature {
        if dice.chance(self.hostile) { Feature::Enemy(kind) } else { Feature::Neutral(kind) }
    }

    pub fn quirkymal_or_mimic(&self, dice: &mut Dice) -> Feature {
        if dice.chance(self.mimics) { Feature::Mimic } else { Feature::Enemy(EnemyKind::LostQuirkymal) }
    }
}
