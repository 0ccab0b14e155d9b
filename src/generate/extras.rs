//! The extra rewards and logs that a night has for a party.

use serde::Deserialize;

use super::course::Course;
use super::encounter;
use super::feature::Feature::{Bare, Enemy, Item};
use super::plot::Plot;
use super::pressure::Pressure;
use crate::grid::{Dice, Tile};
use crate::rules::EnemyKind::{GigglingBush, RootSnare, Stalker, TreeBranchSnatcher};
use crate::rules::Ground::{Grass, Log, Trail};

/// `data/stretches.ron` says what each number is.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Extras {
    pub pressure: Pressure,
    pub rooms: u32,
    pub finale: usize,
    items: u32,
    quirkymals: u32,
    logs: usize,
}

impl Extras {
    /// Adds items and Quirkymals off the path.
    pub fn provide(&self, plot: &mut Plot, course: &Course, pressure: &Pressure, dice: &mut Dice) {
        if dice.chance(pressure.items * self.items / 100) {
            encounter::leave_aside(Item, plot, course, dice);
        }
        if dice.chance(self.quirkymals) {
            encounter::leave_aside(pressure.quirkymal_or_mimic(dice), plot, course, dice);
        }
    }

    /// A log holds two players, so a larger party gets more logs beside each one.
    pub fn widen_cover(&self, plot: &mut Plot) {
        for log in plot.all(Bare(Log)) {
            for _ in 1..self.logs {
                if let Some(tile) = place_beside(log, plot) {
                    plot.set(tile, Bare(Log));
                }
            }
        }
    }
}

/// The best place for one more log: clear of what would make it a trap, on the verge, and to the west or east.
fn place_beside(log: Tile, plot: &Plot) -> Option<Tile> {
    let traps = [TreeBranchSnatcher, GigglingBush, Stalker, RootSnare].map(Enemy);
    let faults =
        |&tile: &Tile| (plot.has_near(tile, 4, &traps), !plot.has_near(tile, 1, &[Bare(Trail)]), tile.row != log.row);
    log.block().filter(|&tile| plot.get(tile) == Bare(Grass)).min_by_key(faults)
}
