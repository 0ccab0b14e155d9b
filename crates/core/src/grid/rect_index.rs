//! Finds rectangles by place, in a time that does not grow with the level.

use std::collections::BTreeMap;

use super::{Rect, Tile};

/// Each rectangle has an id, and is in one leg.
#[derive(Debug, Default)]
pub struct RectIndex {
    by_cell: BTreeMap<(usize, Tile), Vec<(Rect, usize)>>,
    /// Those that cover too many cells to be listed in each, by leg.
    wide: BTreeMap<usize, Vec<(Rect, usize)>>,
}

impl RectIndex {
    /// The side of a cell, in tiles.
    pub const CELL: i32 = 8;
    const MAX_CELLS_EACH: usize = 64;

    pub fn cell_of(tile: Tile) -> Tile {
        Tile::new(tile.col.div_euclid(Self::CELL), tile.row.div_euclid(Self::CELL))
    }

    pub fn is_empty(&self) -> bool {
        self.by_cell.is_empty() && self.wide.is_empty()
    }

    /// The ids of those that overlap a region, in order.
    pub fn within(&self, leg: usize, region: Rect) -> Vec<usize> {
        let listed = cells(region).tiles().filter_map(|cell| self.by_cell.get(&(leg, cell)));
        let candidates = listed.chain(self.wide.get(&leg)).flatten();
        let mut found: Vec<_> = candidates.filter(|(bounds, _)| bounds.overlaps(region)).map(|&(_, id)| id).collect();
        found.sort_unstable();
        found.dedup();
        found
    }

    pub fn insert(&mut self, leg: usize, bounds: Rect, id: usize) {
        if cells(bounds).area() > Self::MAX_CELLS_EACH {
            return self.wide.entry(leg).or_default().push((bounds, id));
        }
        for cell in cells(bounds).tiles() {
            self.by_cell.entry((leg, cell)).or_default().push((bounds, id));
        }
    }
}

fn cells(region: Rect) -> Rect {
    let cell = |tile| Rect::around(RectIndex::cell_of(tile), 0);
    cell(region.corner).union(cell(region.end().offset(-1, -1)))
}
