//! The extra rewards and logs that a night has for a party.

use serde::Deserialize;

use super::chunk_tiles::ChunkTiles;
use super::density::Density;
use super::placement;
use super::tile_content::TileContent::{Bare, Item};
use super::trail_route::TrailRoute;
use crate::common::Ground::{Grass, Log, Trail};
use crate::grid::{Dice, Tile};

/// `data/night/road.ron` says what each number is.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PartyExtras {
    pub density: Density,
    pub rooms: u32,
    items: u32,
    quirkymals: u32,
    logs: usize,
}

impl PartyExtras {
    /// Adds items and Quirkymals off the path.
    pub fn add_rewards(&self, grid: &mut ChunkTiles, route: &TrailRoute, density: &Density, dice: &mut Dice) {
        if dice.chance(density.items * self.items / 100) {
            placement::place_off_path(Item, grid, route, dice);
        }
        if dice.chance(self.quirkymals) {
            placement::place_off_path(density.quirkymal_or_mimic(dice), grid, route, dice);
        }
    }

    /// A log holds two players, so a larger party gets more logs beside each one.
    pub fn add_logs(&self, grid: &mut ChunkTiles) {
        for log in grid.all(Bare(Log)) {
            for _ in 1..self.logs {
                if let Some(tile) = place_beside(log, grid) {
                    grid.set(tile, Bare(Log));
                }
            }
        }
    }
}

/// The best place for one more log: clear of what would make it a trap, on the verge, and to the west or east.
fn place_beside(log: Tile, grid: &ChunkTiles) -> Option<Tile> {
    let faults = |&tile: &Tile| {
        (placement::is_unfit_for_cover(tile, grid), !grid.has_near(tile, 1, &[Bare(Trail)]), tile.row != log.row)
    };
    log.block().filter(|&tile| grid.get(tile) == Bare(Grass)).min_by_key(faults)
}
