//! Sets of tiles around a centre, such as a disc, a cone or a field of view.

use std::ops::{BitAnd, BitOr};

use super::direction::sine;
use super::{Heading, Studs, Tile};

/// A set of tiles within [`Patch::RADIUS`] of a centre: a word for each row, a bit for each column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Patch(pub(super) [u32; 32]);

impl Patch {
    /// The furthest that a patch reaches, in tiles.
    pub const RADIUS: i32 = 15;

    /// The tiles whose centres are within `radius` tiles.
    pub fn disc(radius: i32) -> Self {
        Self::within(Studs(Studs::TILE.0 * i64::from(radius)))
    }

    /// The tiles whose centres are within `reach`.
    pub fn within(reach: Studs) -> Self {
        let reach = reach.0.clamp(0, Studs::TILE.0 * i64::from(Self::RADIUS));
        let limit = (reach * reach / Studs::TILE.0.pow(2)) as i32;
        Self(std::array::from_fn(|index| {
            let spare = limit - (index as i32 - Self::RADIUS).pow(2);
            spare.checked_isqrt().map_or(0, |half| Self::span(-half, half))
        }))
    }

    /// The tiles whose centres lie in a wedge of `degrees` about `heading`, and the centre.
    pub fn wedge(heading: Heading, degrees: i32) -> Self {
        let x = heading.vector().x;
        let y = heading.vector().y;
        let half = degrees.clamp(0, 360) / 2;
        let sin = sine(half);
        let cos = sine(half + 90);
        // The wedge is what lies clockwise of its left edge and anticlockwise of its right.
        let left = Self::half_plane(x * sin - y * cos, x * cos + y * sin);
        let right = Self::half_plane(x * sin + y * cos, y * sin - x * cos);
        if half <= 90 { left & right } else { left | right }
    }

    /// The tiles on the side of the centre that the vector points to.
    fn half_plane(x: i64, y: i64) -> Self {
        let radius = i64::from(Self::RADIUS);
        Self(std::array::from_fn(|index| {
            let lean = (index as i64 - radius) * y;
            let edge = || lean.div_euclid(x.abs()).clamp(-radius - 1, radius) as i32;
            match x.signum() {
                1 => Self::span(-edge(), Self::RADIUS),
                -1 => Self::span(-Self::RADIUS, edge()),
                _ if lean >= 0 => Self::span(-Self::RADIUS, Self::RADIUS),
                _ => 0,
            }
        }))
    }

    /// The bits of the columns from `first` to `last`, counted from the centre.
    #[inline]
    pub(super) fn span(first: i32, last: i32) -> u32 {
        let from = |col: i32| u32::MAX << (col + Self::RADIUS);
        from(first) & !from(last + 1)
    }

    /// Whether the patch holds `tile` when it is centred on `centre`.
    #[inline]
    pub fn contains(&self, centre: Tile, tile: Tile) -> bool {
        let index = |at: i32, centre: i32| at.wrapping_sub(centre).wrapping_add(Self::RADIUS) as u32;
        let col = index(tile.col, centre.col);
        let row = index(tile.row, centre.row);
        col < 32 && row < 32 && self.0[row as usize] >> col & 1 == 1
    }

    /// Calls `visit` with each of its tiles, when it is centred on `centre`.
    #[inline]
    pub fn each_tile(&self, centre: Tile, mut visit: impl FnMut(Tile)) {
        for (mut bits, down) in self.0.into_iter().zip(-Self::RADIUS..) {
            while bits != 0 {
                visit(centre.offset(bits.trailing_zeros() as i32 - Self::RADIUS, down));
                bits &= bits - 1;
            }
        }
    }

    /// Mirrored in the diagonal, by swapping ever smaller blocks.
    pub(super) fn transposed(mut self) -> Self {
        self.swap_blocks::<16>(0x0000_ffff);
        self.swap_blocks::<8>(0x00ff_00ff);
        self.swap_blocks::<4>(0x0f0f_0f0f);
        self.swap_blocks::<2>(0x3333_3333);
        self.swap_blocks::<1>(0x5555_5555);
        self
    }

    fn swap_blocks<const SIDE: usize>(&mut self, low: u32) {
        for band in self.0.chunks_exact_mut(2 * SIDE) {
            let (upper, lower) = band.split_at_mut(SIDE);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let differing = (*upper >> SIDE ^ *lower) & low;
                *upper ^= differing << SIDE;
                *lower ^= differing;
            }
        }
    }
}

impl BitAnd for Patch {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|row| self.0[row] & other.0[row]))
    }
}

impl BitOr for Patch {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|row| self.0[row] | other.0[row]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::{Point, Rect};

    #[test]
    fn a_wedge_holds_the_tiles_within_its_angle() {
        let centre = Tile::default();
        for (x, y, degrees) in [(1.0, 0.0, 100), (-3.0, 1.0, 100), (0.0, -1.0, 60), (2.0, 5.0, 220)] {
            let wedge = Patch::wedge(Heading::of(Point::from_studs(x, y)).unwrap(), degrees);
            for tile in Rect::around(centre, Patch::RADIUS).tiles().filter(|&tile| tile != centre) {
                let col = f64::from(tile.col);
                let row = f64::from(tile.row);
                let angle = (col * y - row * x).atan2(col * x + row * y).abs().to_degrees();
                let inside_by = f64::from(degrees / 2) - angle;
                assert!(inside_by.abs() < 0.2 || wedge.contains(centre, tile) == (inside_by > 0.0), "{tile:?}");
            }
        }
    }
}
