//! The part of a level that a client may be told: no enemies, no sweeps, no secrets.

use serde::{Deserialize, Serialize};

use super::{Look, Trail, Weather};
use crate::common::Terrain;
use crate::grid::{Rect, Tile};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Map {
    pub name: String,
    pub terrain: Terrain,
    pub trail: Trail,
    /// One for each chunk, in the file's order.
    pub regions: Vec<ChunkArea>,
}

/// Where a chunk lies, and how it looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ChunkArea {
    pub bounds: Rect,
    pub look: Look,
}

/// What a chunk is called, and its weather.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ChunkInfo {
    pub name: String,
    pub weather: Option<Weather>,
}

impl Map {
    /// The index of the chunk that holds `tile`. The search spreads out from `near`, the last
    /// answer, so it costs no more in a long level.
    pub fn chunk_at(&self, tile: Tile, near: usize) -> Option<usize> {
        chunk_at(&self.regions, tile, near)
    }
}

pub(super) fn chunk_at(regions: &[ChunkArea], tile: Tile, near: usize) -> Option<usize> {
    let holds = |&index: &usize| regions.get(index).is_some_and(|region| region.bounds.contains(tile));
    let spread = (0..regions.len().max(near + 1)).flat_map(|gap| [near + gap, near.wrapping_sub(gap + 1)]);
    spread.into_iter().find(holds)
}
