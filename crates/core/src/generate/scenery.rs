//! Grows the forest round the trail: clearings, trees, rocks, tall grass and water.

use super::chunk_tiles::ChunkTiles;
use super::tile_content::TileContent::Bare;
use crate::common::Ground::*;
use crate::common::SceneryMix;
use crate::grid::{Dice, Rect, Tile};

/// Distances here are in tenths of a tile.
const TILE: i32 = 10;
const FAR: i32 = 99 * TILE;
/// Nothing grows this near the trail: the verge stays open to walk on and to see along.
const VERGE: i32 = 15;
/// The number of columns over which the tree line blends into that of the next chunk.
const BLEND: i32 = 8;

pub fn grow(grid: &mut ChunkTiles, landscape: SceneryMix, dice: &mut Dice) {
    let distances = distances_from_trail(grid);
    let [rim, wet, tall, stony] = [4, 6, 4, 3].map(|grain| ValueNoise::new(grid.bounds, grain, dice));
    for (tile, distance) in grid.bounds.tiles().zip(distances).filter(|&(_, distance)| distance > 0) {
        let room = room(grid, landscape, tile.col) * (55 + rim.at(tile) as i32) / 100;
        let is_border = tile.row == 0 || tile.row == grid.height() - 1;
        // Ponds and reeds fade out towards the ends, so that the next chunk does not cut them off.
        let inland = (tile.col.min(grid.width() - 1 - tile.col).min(4) as u32 + 1) * 20;
        let ground = match distance {
            ..=VERGE => Grass,
            _ if !is_border && distance < room + 4 * TILE && wet.at(tile) < landscape.water * inland / 100 => Water,
            _ if distance > room || is_border => Tree,
            _ if stony.at(tile) < landscape.rocks => Rock,
            _ if dice.chance(landscape.trees) => Tree,
            _ if tall.at(tile) < landscape.reeds * inland / 100 => TallGrass,
            _ if dice.below(150) == 0 => Bush,
            _ => Grass,
        };
        grid.set(tile, Bare(ground));
    }
}

fn room(grid: &ChunkTiles, landscape: SceneryMix, col: i32) -> i32 {
    let (from_end, edge) = if col < grid.width() / 2 { (col, grid.entry) } else { (grid.width() - 1 - col, grid.exit) };
    let own = from_end.min(BLEND);
    (landscape.room * own + edge.room * (BLEND - own)) * TILE / BLEND
}

/// The distance for each tile, row by row. Two passes, the second in reverse, spread it in every direction.
fn distances_from_trail(grid: &ChunkTiles) -> Vec<i32> {
    let bounds = grid.bounds;
    let mut distances: Vec<i32> =
        bounds.tiles().map(|tile| if grid.get(tile) == Bare(Trail) { 0 } else { FAR }).collect();
    for _ in 0..2 {
        for (index, tile) in bounds.tiles().enumerate() {
            let from = |cols, rows| bounds.index(tile.offset(cols, rows)).map_or(FAR, |passed| distances[passed]);
            let straight = from(-1, 0).min(from(0, -1));
            let slant = from(-1, -1).min(from(1, -1));
            distances[index] = distances[index].min(straight + TILE).min(slant + 14);
        }
        distances.reverse();
    }
    distances
}

/// Smooth noise from 0 to 99, in patches about `grain` tiles across.
struct ValueNoise {
    grain: i32,
    lattice: Rect,
    values: Vec<u32>,
}

impl ValueNoise {
    fn new(bounds: Rect, grain: i32, dice: &mut Dice) -> Self {
        let lattice = Rect::new(Tile::default(), bounds.width / grain as u32 + 2, bounds.height / grain as u32 + 2);
        Self { grain, lattice, values: (0..lattice.area()).map(|_| dice.below(100) as u32).collect() }
    }

    fn at(&self, tile: Tile) -> u32 {
        let grain = self.grain;
        let corner = Tile::new(tile.col / self.grain, tile.row / self.grain);
        let value = |cols, rows| self.lattice.index(corner.offset(cols, rows)).map_or(0, |index| self.values[index]);
        let blend =
            |a: u32, b: u32, at: i32| (a * (grain - at % grain) as u32 + b * (at % grain) as u32) / grain as u32;
        blend(blend(value(0, 0), value(1, 0), tile.col), blend(value(0, 1), value(1, 1), tile.col), tile.row)
    }
}
