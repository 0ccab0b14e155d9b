//! A leg's whole trail, across its chunks, and the stretches of it that are quiet.

use std::ops::RangeInclusive;

use super::chunk_builder::ChunkBuilder;
use super::tile_content::TileContent::{self, Enemy, Mimic};
use crate::grid::{Rect, Tile};
use crate::sort;

/// The steps of a stretch, counted from its middle.
pub const STRETCH: RangeInclusive<i32> = -12..=7;
/// A stretch must get so many tiles further in one direction, or it bends too much to stage anything beside it.
const LEAST_ADVANCE: u32 = 14;
/// The players start within so many steps, and so never walk the whole of them.
const FIRST_STEPS: usize = 6;
/// A step is quiet if every creature is further off than this, in tiles.
const QUIET_TILES: u32 = 9;

/// Tiles count from the corner of the leg.
pub struct LegTrail<'a> {
    chunks: &'a [ChunkBuilder],
    corners: &'a [Tile],
    steps: Vec<Step>,
}

struct Step {
    tile: Tile,
    is_quiet: bool,
    /// Its chunk has no creature at all.
    is_in_rest: bool,
}

/// A length of trail beside which things are placed.
#[derive(Clone, Copy)]
pub struct Stretch {
    /// The index of its middle step.
    pub middle: usize,
    /// If not, it runs north or south.
    pub runs_east: bool,
}

impl<'a> LegTrail<'a> {
    pub fn new(chunks: &'a [ChunkBuilder], corners: &'a [Tile]) -> Self {
        let creatures_of = |(chunk, corner): (&ChunkBuilder, &Tile)| {
            let creatures = chunk.grid.things().into_iter().filter(|(_, thing)| matches!(thing, Enemy(_) | Mimic));
            creatures.map(|(tile, _)| corner.offset(tile.col, tile.row)).collect()
        };
        let creatures: Vec<Vec<Tile>> = chunks.iter().zip(corners).map(creatures_of).collect();
        let mut steps = Vec::new();
        for ((ChunkBuilder { route, .. }, corner), own) in chunks.iter().zip(corners).zip(&creatures) {
            for in_chunk in route.inner(0).map(|index| route.at(index)) {
                let tile = corner.offset(in_chunk.col, in_chunk.row);
                let is_quiet = creatures.iter().flatten().all(|creature| creature.steps_to(tile) > QUIET_TILES);
                steps.push(Step { tile, is_quiet, is_in_rest: own.is_empty() });
            }
        }
        Self { chunks, corners, steps }
    }

    /// The stretch round the first step that has this on it.
    pub fn stretch_at(&self, content: TileContent) -> Option<Stretch> {
        let middle = self.steps.iter().position(|step| self.content(step.tile) == Some(content))?;
        Some(Stretch { middle, runs_east: true })
    }

    /// Every stretch that is far from all creatures and passes no set piece. Those of the rests come first.
    pub fn quiet_stretches(&self) -> Vec<Stretch> {
        let before = STRETCH.start().unsigned_abs() as usize;
        let stretch = |(first, steps): (usize, &[Step])| {
            // The steps skip a set piece.
            let is_whole = steps.windows(2).all(|pair| pair[0].tile.steps_to(pair[1].tile) <= 1);
            let from = steps.first()?.tile;
            let to = steps.last()?.tile;
            let runs_east = to.col >= from.col + LEAST_ADVANCE as i32;
            let advances = runs_east || from.row.abs_diff(to.row) >= LEAST_ADVANCE;
            let fits = is_whole && advances && steps.iter().all(|step| step.is_quiet);
            fits.then_some(Stretch { middle: first + before, runs_east })
        };
        let mut stretches: Vec<_> =
            self.steps.windows(STRETCH.count()).enumerate().skip(FIRST_STEPS).filter_map(stretch).collect();
        sort::by_key(&mut stretches, |&stretch| !self.is_in_rest(stretch));
        stretches
    }

    pub fn is_in_rest(&self, stretch: Stretch) -> bool {
        self.steps[stretch.middle].is_in_rest
    }

    /// The chunk and the tile in it for an `offset`, whose column is steps along the trail and whose row is tiles to
    /// one side. What would lie outside the chunk is moved to its edge.
    pub fn locate(&self, stretch: Stretch, offset: Tile) -> (usize, Tile) {
        let index = stretch.middle.saturating_add_signed(offset.col as isize).min(self.steps.len() - 1);
        let step = self.steps[index].tile;
        let chunk = self.chunk_at(step).unwrap_or_default();
        // A drawing spreads to the west and east of its feet, so it needs more room from a trail on those sides.
        let tile = if stretch.runs_east { step.offset(0, offset.row) } else { step.offset(offset.row * 3 / 2, 0) };
        let corner = self.corners[chunk];
        (chunk, self.chunks[chunk].grid.bounds.nearest_to(tile.offset(-corner.col, -corner.row)))
    }

    fn content(&self, tile: Tile) -> Option<TileContent> {
        let chunk = self.chunk_at(tile)?;
        let corner = self.corners[chunk];
        Some(self.chunks[chunk].grid.get(tile.offset(-corner.col, -corner.row)))
    }

    fn chunk_at(&self, tile: Tile) -> Option<usize> {
        let holds = |(chunk, &corner): (&ChunkBuilder, &Tile)| Rect { corner, ..chunk.grid.bounds }.contains(tile);
        self.chunks.iter().zip(self.corners).position(holds)
    }
}
