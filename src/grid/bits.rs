//! One bit for each tile of a rectangle.

use super::{Patch, Rect, Tile};

/// A set of tiles, packed so that 32 of a row can be read at once.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BitGrid {
    bounds: Rect,
    /// Row after row, with a spare word at each end for windows that hang over the edge.
    words: Vec<u32>,
}

impl BitGrid {
    pub fn new(bounds: Rect) -> Self {
        Self { bounds, words: vec![0; bounds.area() / 32 + 3] }
    }

    pub fn contains(&self, tile: Tile) -> bool {
        self.bounds.index(tile).is_some_and(|index| self.bit(index))
    }

    pub fn insert(&mut self, tile: Tile) {
        if let Some(index) = self.bounds.index(tile) {
            self.words[index / 32 + 1] |= 1 << (index % 32);
        }
    }

    /// The 32 tiles from `first` eastwards, the first in the lowest bit.
    #[inline]
    pub fn window(&self, first: Tile) -> u32 {
        self.locate(first).map_or(0, |(word, shift, inside)| {
            let pair = u64::from(self.words[word]) | u64::from(self.words[word + 1]) << 32;
            (pair >> shift) as u32 & inside
        })
    }

    /// Adds the tiles of a patch that is centred on `centre`.
    pub fn insert_patch(&mut self, centre: Tile, patch: &Patch) {
        for (first, row) in patch.rows(centre).filter(|&(_, row)| row != 0) {
            if let Some((word, shift, inside)) = self.locate(first) {
                let pair = u64::from(row & inside) << shift;
                self.words[word] |= pair as u32;
                self.words[word + 1] |= (pair >> 32) as u32;
            }
        }
    }

    /// The set as lengths of runs, absent and present in turn. Small when the set is blotchy.
    pub fn to_runs(&self) -> Vec<u32> {
        let (mut runs, mut start, mut carry) = (Vec::new(), 0, 0);
        for (index, &word) in self.words.iter().skip(1).enumerate() {
            let mut edges = word ^ (word << 1 | carry);
            carry = word >> 31;
            while edges != 0 {
                let edge = index as u32 * 32 + edges.trailing_zeros();
                runs.push(edge - start);
                start = edge;
                edges &= edges - 1;
            }
        }
        runs
    }

    /// The inverse of [`Self::to_runs`]. What runs past the bounds is dropped.
    pub fn from_runs(bounds: Rect, runs: &[u32]) -> Self {
        let (mut grid, mut at) = (Self::new(bounds), 0usize);
        for &[absent, present] in runs.as_chunks().0 {
            let start = at.saturating_add(absent as usize);
            at = start.saturating_add(present as usize);
            for index in start..at.min(bounds.area()) {
                grid.words[index / 32 + 1] |= 1 << (index % 32);
            }
        }
        grid
    }

    fn bit(&self, index: usize) -> bool {
        self.words[index / 32 + 1] >> (index % 32) & 1 == 1
    }

    /// Where a window starts (word and bit), and which of its bits lie inside the bounds.
    #[inline]
    fn locate(&self, first: Tile) -> Option<(usize, u32, u32)> {
        let width = i64::from(self.bounds.width);
        let col = i64::from(first.col) - i64::from(self.bounds.corner.col);
        let row = i64::from(first.row) - i64::from(self.bounds.corner.row);
        if row < 0 || row >= self.bounds.height.into() || col <= -32 || col >= width {
            return None;
        }
        let inside = (u32::MAX << (-col).max(0)) & (u32::MAX >> (col + 32 - width).max(0));
        let index = (row * width + col + 32) as usize;
        Some((index / 32, index as u32 % 32, inside))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_never_wraps_into_another_row() {
        let bounds = Rect::new(Tile::new(-2, 5), 4, 3);
        let mut grid = BitGrid::new(bounds);
        bounds.tiles().for_each(|tile| grid.insert(tile));
        assert_eq!(grid.window(Tile::new(-5, 6)), 0b111_1000);
        assert_eq!(grid.window(Tile::new(-5, 8)), 0);
    }

    #[test]
    fn runs_give_back_the_same_set() {
        let bounds = Rect::new(Tile::new(0, 0), 32, 5);
        let mut grid = BitGrid::new(bounds);
        grid.insert_patch(Tile::new(30, 3), &Patch::disc(4));
        grid.insert(Tile::new(0, 0));
        assert!(grid.contains(Tile::new(31, 4)) && !grid.contains(Tile::new(0, 4)));
        assert_eq!(BitGrid::from_runs(bounds, &grid.to_runs()), grid);
    }
}
