//! How many dangers and rewards the generator places.

use serde::Deserialize;

use super::tile_content::TileContent;
use crate::common::EnemyKind;
use crate::grid::Dice;

/// What a difficulty changes in what is placed. All are percentages.
#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Density {
    encounters: u32,
    pub sweeps: usize,
    hostile: u32,
    pub mimics: u32,
    pub items: u32,
}

impl Density {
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

    pub fn hostile_or_not(&self, kind: EnemyKind, dice: &mut Dice) -> TileContent {
        if dice.chance(self.hostile) { TileContent::Enemy(kind) } else { TileContent::Neutral(kind) }
    }

    pub fn quirkymal_or_mimic(&self, dice: &mut Dice) -> TileContent {
        if dice.chance(self.mimics) { TileContent::Mimic } else { TileContent::Enemy(EnemyKind::LostQuirkymal) }
    }
}
