//! Tiles and rectangles of them.

use serde::{Deserialize, Serialize};

/// A square of ground, two studs a side. Tiles order from west to east.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "(i32, i32)", into = "(i32, i32)")]
pub struct Tile {
    pub col: i32,
    pub row: i32,
}

impl Tile {
    pub const fn new(col: i32, row: i32) -> Self {
        Self { col, row }
    }

    pub const fn offset(self, cols: i32, rows: i32) -> Self {
        Self::new(self.col.wrapping_add(cols), self.row.wrapping_add(rows))
    }

    /// This tile and its eight neighbours.
    pub fn block(self) -> impl Iterator<Item = Self> {
        Rect::around(self, 1).tiles()
    }

    /// The number of king's moves to `other`.
    pub fn steps_to(self, other: Self) -> u32 {
        self.col.abs_diff(other.col).max(self.row.abs_diff(other.row))
    }
}

impl From<(i32, i32)> for Tile {
    fn from((col, row): (i32, i32)) -> Self {
        Self::new(col, row)
    }
}

impl From<Tile> for (i32, i32) {
    fn from(tile: Tile) -> Self {
        (tile.col, tile.row)
    }
}

/// A rectangle of tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rect {
    /// The north-west tile.
    pub corner: Tile,
    pub width: u32,
    pub height: u32,
}

impl Rect {
    pub const fn new(corner: Tile, width: u32, height: u32) -> Self {
        Self { corner, width, height }
    }

    /// The square that reaches `radius` tiles from `centre` on every side.
    pub fn around(centre: Tile, radius: i32) -> Self {
        let side = 2 * radius as u32 + 1;
        Self::new(centre.offset(-radius, -radius), side, side)
    }

    /// The tile just beyond the south-east corner.
    pub fn end(self) -> Tile {
        self.corner.offset(self.width as i32, self.height as i32)
    }

    pub fn area(self) -> usize {
        self.width as usize * self.height as usize
    }

    pub fn contains(self, tile: Tile) -> bool {
        self.index(tile).is_some()
    }

    /// A tile's place when the rectangle is stored row by row.
    #[inline]
    pub fn index(self, tile: Tile) -> Option<usize> {
        let col = tile.col.wrapping_sub(self.corner.col) as u32;
        let row = tile.row.wrapping_sub(self.corner.row) as u32;
        (col < self.width && row < self.height).then(|| row as usize * self.width as usize + col as usize)
    }

    /// The inverse of [`Self::index`].
    pub fn tile_at(self, index: usize) -> Tile {
        self.corner.offset((index as u32 % self.width) as i32, (index as u32 / self.width) as i32)
    }

    /// Every tile, row by row.
    #[inline]
    pub fn tiles(self) -> impl Iterator<Item = Tile> {
        Tiles { next: self.corner, first_col: self.corner.col, end_col: self.end().col, left: self.area() }
    }

    pub fn intersection(self, other: Self) -> Self {
        Self::spanning(pairwise(i32::max, self.corner, other.corner), pairwise(i32::min, self.end(), other.end()))
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.intersection(other).area() > 0
    }

    /// Its tile that is nearest to another.
    pub fn nearest_to(self, tile: Tile) -> Tile {
        pairwise(i32::max, self.corner, pairwise(i32::min, tile, self.end().offset(-1, -1)))
    }

    /// The smallest rectangle that holds both.
    pub fn union(self, other: Self) -> Self {
        Self::spanning(pairwise(i32::min, self.corner, other.corner), pairwise(i32::max, self.end(), other.end()))
    }

    fn spanning(corner: Tile, end: Tile) -> Self {
        let length = |from: i32, to: i32| to.max(from).abs_diff(from);
        Self::new(corner, length(corner.col, end.col), length(corner.row, end.row))
    }
}

fn pairwise(pick: fn(i32, i32) -> i32, a: Tile, b: Tile) -> Tile {
    Tile::new(pick(a.col, b.col), pick(a.row, b.row))
}

/// Many loops go through every tile on the screen, and `flat_map` takes several times as long as this.
struct Tiles {
    next: Tile,
    first_col: i32,
    end_col: i32,
    left: usize,
}

impl Iterator for Tiles {
    type Item = Tile;

    #[inline]
    fn next(&mut self) -> Option<Tile> {
        self.left = self.left.checked_sub(1)?;
        let tile = self.next;
        self.next.col += 1;
        if self.next.col == self.end_col {
            self.next = Tile::new(self.first_col, tile.row + 1);
        }
        Some(tile)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left, Some(self.left))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Point;

    #[test]
    fn a_tile_is_two_studs_square_with_its_centre_on_odd_numbers() {
        assert_eq!(Tile::new(3, -1).centre().to_studs(), (7.0, -1.0));
        assert_eq!(Point::from_studs(7.9, -0.1).tile(), Tile::new(3, -1));
    }

    #[test]
    fn rectangles_that_only_touch_share_nothing() {
        let west = Rect::new(Tile::new(0, 0), 4, 4);
        assert_eq!(west.intersection(Rect::new(Tile::new(4, 0), 4, 4)).area(), 0);
        assert_eq!(west.intersection(Rect::new(Tile::new(3, 2), 4, 4)).area(), 2);
    }
}
