//! Where a level's enemies are: on its grid, and in its file.

use super::{ChunkArea, Enemy};
use crate::grid::Tile;
use crate::parse::ValuePath;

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
    pub fn place(&self, regions: &[ChunkArea]) -> ValuePath {
        match self.listed {
            Some(index) => ValuePath::top("chunks").item(self.chunk).field("enemies").item(index),
            None => place_of(regions, self.enemy.at),
        }
    }
}

/// The path to a tile's character in the level file.
pub fn place_of(regions: &[ChunkArea], tile: Tile) -> ValuePath {
    let Some(chunk) = regions.iter().position(|region| region.bounds.contains(tile)) else {
        return ValuePath::top("chunks");
    };
    let corner = regions[chunk].bounds.corner;
    ValuePath::top("chunks")
        .item(chunk)
        .field("rows")
        .item((tile.row - corner.row) as usize)
        .character((tile.col - corner.col) as usize)
}
