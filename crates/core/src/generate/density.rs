//! How many dangers and rewards the generator places.

use serde::Deserialize;

use super::tile_content::TileContent;
use crate::common::{EnemyKind, Ground, Property};
use crate::grid::Dice;

/// The percent chance that a bush or a flask that may be a creature is one.
const DISGUISED: u32 = 50;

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

    /// The same with `percent` more encounters and sweeps.
    pub fn busier(self, percent: u32) -> Self {
        let more = 100 + percent;
        Self { encounters: self.encounters * more / 100, sweeps: self.sweeps * more as usize / 100, ..self }
    }

    /// Scales a number of encounters. The fraction left over is the chance of one more.
    pub fn scale(&self, load: u32, dice: &mut Dice) -> u32 {
        (load * self.encounters + dice.below(100) as u32) / 100
    }

    /// Rolls for either a creature of this kind or the thing that it looks like.
    pub fn creature_or_look_alike(&self, kind: EnemyKind, dice: &mut Dice) -> TileContent {
        if kind.has(Property::CanBeRescued) {
            return self.quirkymal_or_mimic(dice);
        }
        let (chance, look_alike) = if kind.has(Property::PosesAsBush) {
            (DISGUISED, TileContent::Bare(Ground::Bush))
        } else if kind.has(Property::PosesAsFlask) {
            (DISGUISED, TileContent::Flask)
        } else {
            (self.hostile, TileContent::Neutral(kind))
        };
        if dice.chance(chance) { TileContent::Enemy(kind) } else { look_alike }
    }

    pub fn quirkymal_or_mimic(&self, dice: &mut Dice) -> TileContent {
        if dice.chance(self.mimics) {
            TileContent::Mimic
        } else {
            TileContent::Enemy(EnemyKind::with(Property::CanBeRescued))
        }
    }
}
