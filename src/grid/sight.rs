//! Symmetric shadowcasting, a row of tiles at a time.
//!
//! Each quarter of the circle is scanned outwards. A row's clear tiles come as one word, so a run
//! of them is found with two bit counts, and only the run's ends need arithmetic.

use super::{BitGrid, Patch, Rect, Tile};

/// The tiles that sight passes through. All beyond the bounds block it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Clearings {
    rows: BitGrid,
    /// The same mirrored in the diagonal, so that looking east or west reads rows too.
    columns: BitGrid,
}

impl Clearings {
    pub fn new(bounds: Rect, is_clear: impl Fn(Tile) -> bool) -> Self {
        let mut rows = BitGrid::new(bounds);
        let mut columns = BitGrid::new(Rect::new(mirrored(bounds.corner), bounds.height, bounds.width));
        bounds.tiles().filter(|&tile| is_clear(tile)).for_each(|tile| {
            rows.insert(tile);
            columns.insert(mirrored(tile));
        });
        Self { rows, columns }
    }

    /// What can be seen from `eye` within a [`Patch::disc`]. If one clear tile sees another, that
    /// one sees it back; a blocking tile shows when any of it is in view.
    pub fn cast(&self, eye: Tile, disc: &Patch) -> Patch {
        let mut seen = both_ways(&self.rows, eye, disc) | both_ways(&self.columns, mirrored(eye), disc).transposed();
        seen.0[Patch::RADIUS as usize] |= Patch::span(0, 0);
        seen
    }
}

fn mirrored(tile: Tile) -> Tile {
    Tile::new(tile.row, tile.col)
}

/// The quarters to the north and the south.
fn both_ways(clear: &BitGrid, eye: Tile, disc: &Patch) -> Patch {
    let (mut seen, clear) = (Patch::default(), clear.patch(eye));
    for outwards in [-1, 1] {
        Quarter { clear: &clear, disc, outwards, seen: &mut seen }.scan(1, Slope::new(-1, 1), Slope::new(1, 1));
    }
    seen
}

/// A line from the eye: `cols` across for every `rows` outwards.
#[derive(Clone, Copy)]
struct Slope {
    cols: i32,
    rows: i32,
}

impl Slope {
    fn new(cols: i32, rows: i32) -> Self {
        Self { cols, rows }
    }

    /// The line through the middle of a tile's western side.
    fn west_of(col: i32, depth: i32) -> Self {
        Self::new(2 * col - 1, 2 * depth)
    }

    /// The first column that the line touches at `depth`, and the first whose centre is east of it.
    fn first_columns(self, depth: i32) -> (i32, i32) {
        // Counted from the quarter's edge, so that the division has nothing negative to round.
        let touched =
            ((2 * depth * (self.cols + self.rows) + self.rows) as u32 / (2 * self.rows) as u32) as i32 - depth;
        (touched, touched + i32::from(touched * self.rows < depth * self.cols))
    }

    /// The same from the other side.
    fn last_columns(self, depth: i32) -> (i32, i32) {
        let (touched, centred) = Self::new(-self.cols, self.rows).first_columns(depth);
        (-touched, -centred)
    }
}

struct Quarter<'a> {
    clear: &'a Patch,
    disc: &'a Patch,
    outwards: i32,
    seen: &'a mut Patch,
}

impl Quarter<'_> {
    /// One step past either end is the patch's spare row, which no disc reaches.
    fn row(&self, depth: i32) -> usize {
        (Patch::RADIUS + self.outwards * depth) as usize % 32
    }

    /// Reveals the row at `depth` between two lines, then looks on through each gap in it.
    fn scan(&mut self, depth: i32, west: Slope, east: Slope) {
        let row = self.row(depth);
        let ((first, first_centred), (last, last_centred)) = (west.first_columns(depth), east.last_columns(depth));
        let touched = Patch::span(first, last) & self.disc.0[row];
        let mut gaps = touched & self.clear.0[row];
        self.seen.0[row] |= touched & (!gaps | Patch::span(first_centred, last_centred));

        if self.disc.0[self.row(depth + 1)] == 0 {
            return;
        }
        while gaps != 0 {
            let beyond = gaps + (gaps & gaps.wrapping_neg());
            let start = gaps.trailing_zeros() as i32 - Patch::RADIUS;
            let end = beyond.trailing_zeros() as i32 - Patch::RADIUS;
            gaps &= beyond;
            let west = if start > first { Slope::west_of(start, depth) } else { west };
            let east = if end <= last { Slope::west_of(end, depth) } else { east };
            self.scan(depth + 1, west, east);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Dice;

    const FIELD: Rect = Rect::new(Tile::new(-3, 2), 30, 22);

    #[test]
    fn open_ground_is_seen_to_the_edge_of_the_disc() {
        let open = Clearings::new(Rect::around(Tile::default(), 20), |_| true);
        for radius in 0..=Patch::RADIUS {
            assert_eq!(open.cast(Tile::default(), &Patch::disc(radius)), Patch::disc(radius));
        }
    }

    #[test]
    fn a_trunk_is_seen_and_hides_what_is_behind_it() {
        let (eye, trunk) = (Tile::new(5, 9), Tile::new(8, 9));
        let seen = Clearings::new(FIELD, |tile| tile != trunk).cast(eye, &Patch::disc(10));
        assert!(seen.contains(eye, trunk) && seen.contains(eye, Tile::new(9, 8)));
        assert!(!seen.contains(eye, Tile::new(9, 9)) && !seen.contains(eye, Tile::new(14, 10)));
    }

    #[test]
    fn sight_is_symmetric() {
        for seed in 0..12 {
            let mut dice = Dice::new(seed, "trees", 0);
            let clear: Vec<Tile> = FIELD.tiles().filter(|_| !dice.chance(4 * seed as u32)).collect();
            let clearings = Clearings::new(FIELD, |tile| clear.contains(&tile));
            let views: Vec<_> = clear.iter().map(|&eye| (eye, clearings.cast(eye, &Patch::disc(12)))).collect();
            for (a, from_a) in &views {
                for (b, from_b) in &views {
                    assert_eq!(from_a.contains(*a, *b), from_b.contains(*b, *a), "seed {seed}: {a:?} and {b:?}");
                }
            }
        }
    }
}
