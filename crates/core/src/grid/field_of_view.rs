//! The field of view from a tile, put together from four shadowcast quadrants.

use super::shadowcast::{self, Quadrant};
use super::{BitGrid, Patch, Rect, Tile};

/// The tiles that sight passes through. Every tile outside the bounds blocks it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SightGrid {
    rows: BitGrid,
    /// The same mirrored in the diagonal, so that looking east or west reads rows too.
    columns: BitGrid,
}

impl SightGrid {
    pub fn new(bounds: Rect, is_clear: impl Fn(Tile) -> bool) -> Self {
        let mut rows = BitGrid::new(bounds);
        let mut columns = BitGrid::new(Rect::new(mirrored(bounds.corner), bounds.height, bounds.width));
        bounds.tiles().filter(|&tile| is_clear(tile)).for_each(|tile| {
            rows.insert(tile);
            columns.insert(mirrored(tile));
        });
        Self { rows, columns }
    }

    pub fn set(&mut self, tile: Tile, is_clear: bool) {
        let change = if is_clear { BitGrid::insert } else { BitGrid::remove };
        change(&mut self.rows, tile);
        change(&mut self.columns, mirrored(tile));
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

/// Casts the north and south quadrants.
fn both_ways(clear: &BitGrid, eye: Tile, disc: &Patch) -> Patch {
    let mut seen = Patch::default();
    let clear = clear.patch(eye);
    let depths = 1..disc.0[Patch::RADIUS as usize].count_ones().div_ceil(2) as i32;
    for outwards in [-1, 1] {
        let rows = || depths.clone().map(|depth| (depth, (Patch::RADIUS + outwards * depth) as usize));
        let mut trunks = Quadrant::default();
        rows().for_each(|(depth, row)| trunks.insert_row(depth, !clear.0[row] & disc.0[row]));
        let in_view = shadowcast::in_view(&trunks);
        rows().for_each(|(depth, row)| seen.0[row] = in_view.row(depth) & disc.0[row]);
    }
    seen
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::grid::Dice;

    const FIELD: Rect = Rect::new(Tile::new(-3, 2), 30, 22);

    #[test]
    fn open_ground_is_seen_to_the_edge_of_the_disc() {
        let open = SightGrid::new(Rect::around(Tile::default(), 20), |_| true);
        for radius in 0..=Patch::RADIUS {
            assert_eq!(open.cast(Tile::default(), &Patch::disc(radius)), Patch::disc(radius));
        }
    }

    #[test]
    fn a_trunk_is_seen_and_hides_what_is_behind_it() {
        let eye = Tile::new(5, 9);
        let trunk = Tile::new(8, 9);
        let seen = SightGrid::new(FIELD, |tile| tile != trunk).cast(eye, &Patch::disc(10));
        assert!(seen.contains(eye, trunk) && seen.contains(eye, Tile::new(9, 8)));
        assert!(!seen.contains(eye, Tile::new(9, 9)) && !seen.contains(eye, Tile::new(14, 10)));
    }

    /// Shadowcasting as it is usually written: a scan of the row at `depth` between two slopes, and
    /// then of the next through each gap. A slope is columns over rows.
    fn scan(depth: i32, mut west: (i32, i32), east: (i32, i32), visit: &mut impl FnMut(i32, i32, bool) -> bool) {
        let is_before = |a: (i32, i32), b: (i32, i32)| a.0 * b.1 < b.0 * a.1;
        let side = |col: i32| (2 * col - 1, 2 * depth);
        let from = west;
        let mut is_in_a_gap = false;
        for col in (-depth..=depth).filter(|&col| is_before(from, side(col + 1)) && is_before(side(col), east)) {
            let is_centred = !is_before((col, depth), from) && !is_before(east, (col, depth));
            let is_clear = visit(col, depth, is_centred);
            if is_in_a_gap && !is_clear {
                scan(depth + 1, west, side(col), visit);
            }
            west = if is_clear { west } else { side(col + 1) };
            is_in_a_gap = is_clear;
        }
        if is_in_a_gap {
            scan(depth + 1, west, east, visit);
        }
    }

    #[test]
    fn the_table_of_shadows_sees_what_a_scan_sees() {
        let tile_in = |quarter: usize, col: i32, depth: i32| {
            Tile::from([(col, depth), (col, -depth), (depth, col), (-depth, col)][quarter])
        };
        for seed in 0..200 {
            let mut dice = Dice::new(seed, "trees", 0);
            let around = Rect::around(Tile::default(), Patch::RADIUS);
            let clear: BTreeSet<Tile> = around.tiles().filter(|_| !dice.chance(seed as u32 % 40)).collect();
            let eye = Tile::default();
            let disc = Patch::disc(Patch::RADIUS - seed as i32 % 7);
            let mut scanned = BTreeSet::from([eye]);
            for quarter in 0..4 {
                scan(1, (-1, 1), (1, 1), &mut |col, depth, is_centred| {
                    let tile = tile_in(quarter, col, depth);
                    scanned
                        .extend((disc.contains(eye, tile) && (is_centred || !clear.contains(&tile))).then_some(tile));
                    disc.contains(eye, tile) && clear.contains(&tile)
                });
            }
            let seen = SightGrid::new(around, |tile| clear.contains(&tile)).cast(eye, &disc);
            assert_eq!(
                around.tiles().filter(|&tile| seen.contains(eye, tile)).collect::<BTreeSet<_>>(),
                scanned,
                "seed {seed}"
            );
        }
    }

    #[test]
    fn sight_is_symmetric() {
        for seed in 0..12 {
            let mut dice = Dice::new(seed, "trees", 0);
            let clear: Vec<Tile> = FIELD.tiles().filter(|_| !dice.chance(4 * seed as u32)).collect();
            let sight = SightGrid::new(FIELD, |tile| clear.contains(&tile));
            let views: Vec<_> = clear.iter().map(|&eye| (eye, sight.cast(eye, &Patch::disc(12)))).collect();
            for (a, from_a) in &views {
                for (b, from_b) in &views {
                    assert_eq!(from_a.contains(*a, *b), from_b.contains(*b, *a), "seed {seed}: {a:?} and {b:?}");
                }
            }
        }
    }
}
