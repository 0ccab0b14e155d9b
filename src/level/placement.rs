//! Where a level's enemies are: on its grid, and in its file.

use super::{Enemy, Region};
use crate::grid::Tile;
use crate::text::Place;

/// An enemy of the plan, with its `at` and `patrol` moved to the level's tiles.
#[derive(Debug)]
pub struct Placement {
    pub enemy: Enemy,
    pub chunk: usize,
    /// Its index in the chunk's `enemies`, unless it is a letter.
    pub listed: Option<usize>,
}

impl Placement {
    /// The path to it in the level file.
    pub fn place(&self, regions: &[Region]) -> Place {
        match self.listed {
            Some(index) => Place::top("chunks").item(self.chunk).field("enemies").item(index),
            None => place_of(regions, self.enemy.at),
        }
    }
}

/// The path to a tile's character in the level file.
pub fn place_of(regions: &[Region], tile: Tile) -> Place {
    let Some(chunk) = regions.iter().position(|region| region.bounds.contains(tile)) else {
        return Place::top("chunks");
    };
    let corner = regions[chunk].bounds.corner;
    Place::top("chunks")
        .item(chunk)
        .field("rows")
        .item((tile.row - corner.row) as usize)
        .character((tile.col - corner.col) as usize)
}
