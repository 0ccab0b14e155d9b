//! A set of tiles, stored as one bit for each tile of a rectangle.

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

    #[inline]
    pub fn contains(&self, tile: Tile) -> bool {
        self.bounds.index(tile).is_some_and(|index| self.bit(index))
    }

    pub fn insert(&mut self, tile: Tile) {
        if let Some(index) = self.bounds.index(tile) {
            self.words[index / 32 + 1] |= 1 << (index % 32);
        }
    }

    pub fn remove(&mut self, tile: Tile) {
        if let Some(index) = self.bounds.index(tile) {
            self.words[index / 32 + 1] &= !(1 << (index % 32));
        }
    }

    /// The part of the set around `centre`.
    pub fn patch(&self, centre: Tile) -> Patch {
        let mut patch = Patch::default();
        for (row, word, shift, inside) in self.windows(centre) {
            let pair = u64::from(self.words[word]) | u64::from(self.words[word + 1]) << 32;
            patch.0[row] = (pair >> shift) as u32 & inside;
        }
        patch
    }

    /// Adds the tiles of a patch that is centred on `centre`.
    pub fn insert_patch(&mut self, centre: Tile, patch: &Patch) {
        for (row, word, shift, inside) in self.windows(centre) {
            let pair = u64::from(patch.0[row] & inside) << shift;
            self.words[word] |= pair as u32;
            self.words[word + 1] |= (pair >> 32) as u32;
        }
    }

    /// Run-length encodes the set: the lengths of absent and present runs in turn.
    pub fn to_runs(&self) -> Vec<u32> {
        let mut runs = Vec::new();
        let mut start = 0;
        let mut carry = 0;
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

    /// Adds the tiles that [`Self::to_runs`] gave. What runs past the bounds is dropped.
    pub fn insert_runs(&mut self, runs: &[u32]) {
        let mut end = 0usize;
        for &[absent, present] in runs.as_chunks().0 {
            let mut at = end.saturating_add(absent as usize);
            end = at.saturating_add(present as usize).min(self.bounds.area());
            while at < end {
                let count = (32 - at % 32).min(end - at);
                self.words[at / 32 + 1] |= u32::MAX >> (32 - count) << (at % 32);
                at += count;
            }
        }
    }

    /// The symmetric difference of two run-length encoded sets.
    pub fn differing_runs(a: &[u32], b: &[u32]) -> Vec<u32> {
        let edge = |at: &mut u32, run: &u32| {
            *at = at.saturating_add(*run);
            Some(*at)
        };
        let mut all: Vec<u32> = a.iter().scan(0, edge).chain(b.iter().scan(0, edge)).collect();
        all.sort_unstable();
        let mut last = 0;
        all.chunk_by(|a, b| a == b)
            .filter(|same| same.len() % 2 == 1)
            .map(|edge| edge[0] - std::mem::replace(&mut last, edge[0]))
            .collect()
    }

    #[inline]
    fn bit(&self, index: usize) -> bool {
        self.words[index / 32 + 1] >> (index % 32) & 1 == 1
    }

    /// For each row of a patch that overlaps the bounds: its index, the word and the bit at which it
    /// starts in this grid, and a mask of its bits that lie inside the bounds.
    #[inline]
    fn windows(&self, centre: Tile) -> impl Iterator<Item = (usize, usize, usize, u32)> + use<> {
        let Rect { corner, width, height } = self.bounds;
        let from_corner = |at: i32, corner: i32| i64::from(at) - i64::from(corner) - i64::from(Patch::RADIUS);
        let col = from_corner(centre.col, corner.col);
        let top = from_corner(centre.row, corner.row);
        let width = i64::from(width);
        let inside = u32::MAX.unbounded_shl((-col).clamp(0, 32) as u32)
            & u32::MAX.unbounded_shr((col + 32 - width).clamp(0, 32) as u32);
        let rows = if inside == 0 { 0..0 } else { (-top).max(0)..(i64::from(height) - top).min(31) };
        rows.map(move |row| {
            let index = ((top + row) * width + col + 32) as usize;
            (row as usize, index / 32, index % 32, inside)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_patch_never_wraps_into_another_row() {
        let bounds = Rect::new(Tile::new(-2, 5), 4, 3);
        let mut grid = BitGrid::new(bounds);
        bounds.tiles().for_each(|tile| grid.insert(tile));
        for centre in Rect::around(bounds.corner, 22).tiles() {
            let patch = grid.patch(centre);
            let reach = Rect::around(centre, Patch::RADIUS);
            assert!(reach.tiles().all(|tile| patch.contains(centre, tile) == bounds.contains(tile)), "{centre:?}");
        }
    }

    #[test]
    fn runs_give_back_the_same_set() {
        let bounds = Rect::new(Tile::new(0, 0), 32, 5);
        let mut grid = BitGrid::new(bounds);
        grid.insert_patch(Tile::new(30, 3), &Patch::disc(4));
        grid.insert(Tile::new(0, 0));
        assert!(grid.contains(Tile::new(31, 4)) && !grid.contains(Tile::new(0, 4)));
        let mut copy = BitGrid::new(bounds);
        copy.insert_runs(&grid.to_runs());
        assert_eq!(copy, grid);
        copy.insert(Tile::new(1, 0));
        assert_eq!(BitGrid::differing_runs(&copy.to_runs(), &grid.to_runs()), [1, 1]);
    }
}
