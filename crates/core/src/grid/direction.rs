//! The eight compass directions for walking, and the free heading for aiming the lantern.

use serde::{Deserialize, Serialize};

use super::{Point, Studs, Tile};

/// A point of the compass. North is up the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[warn(missing_docs)]
pub enum Direction {
    /// North.
    N,
    /// North-east.
    NE,
    /// East.
    E,
    /// South-east.
    SE,
    /// South.
    S,
    /// South-west.
    SW,
    /// West.
    W,
    /// North-west.
    NW,
}

#[warn(missing_docs, clippy::missing_errors_doc)]
impl Direction {
    /// All eight, clockwise from north.
    #[doc(hidden)]
    pub const ALL: [Self; 8] = [Self::N, Self::NE, Self::E, Self::SE, Self::S, Self::SW, Self::W, Self::NW];

    /// The direction closest to an offset in studs, east and south. `None` for no offset.
    #[must_use]
    pub fn towards(east: f64, south: f64) -> Option<Self> {
        Self::nearest(Point::from_studs(east, south))
    }

    /// The step it makes, in columns and rows.
    #[doc(hidden)]
    pub const fn offset(self) -> (i32, i32) {
        [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)][self as usize]
    }

    #[doc(hidden)]
    pub fn from_offset(cols: i32, rows: i32) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| direction.offset() == (cols.signum(), rows.signum()))
    }

    /// The direction closest to `offset`.
    #[doc(hidden)]
    pub fn nearest(offset: Point) -> Option<Self> {
        // 12/29 is the tangent of 22.5°, the boundary between two directions.
        let leans = |this: i64, other: i64| if this.abs() * 29 > other.abs() * 12 { this.signum() as i32 } else { 0 };
        Self::from_offset(leans(offset.x, offset.y), leans(offset.y, offset.x))
    }

    /// Turned clockwise by eighths of a circle.
    #[doc(hidden)]
    pub const fn turned(self, eighths: i32) -> Self {
        Self::ALL[(self as i32 + eighths).rem_euclid(8) as usize]
    }

    pub(crate) const fn is_diagonal(self) -> bool {
        self as usize % 2 == 1
    }

    /// An offset of `length` this way.
    #[doc(hidden)]
    pub fn stride(self, length: Studs) -> Point {
        let (cols, rows) = self.offset();
        // 2378/3363 is the square root of a half, to seven digits.
        let along = if self.is_diagonal() { length.0 * 2378 / 3363 } else { length.0 };
        Point { x: i64::from(cols) * along, y: i64::from(rows) * along }
    }
}

impl Tile {
    pub fn step(self, direction: Direction) -> Self {
        let (cols, rows) = direction.offset();
        self.offset(cols, rows)
    }
}

/// Any direction at all, as a vector about a thousand long.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Heading(i16, i16);

impl Heading {
    const LENGTH: Studs = Studs(1000);

    /// The heading of an offset, if it has one.
    pub fn of(offset: Point) -> Option<Self> {
        // Halved until its square fits, so that a far point keeps its angle.
        let excess = offset.x.abs().max(offset.y.abs()).checked_ilog2()?.saturating_sub(24);
        let Point { x, y } = Point { x: offset.x >> excess, y: offset.y >> excess }.with_length(Self::LENGTH);
        Some(Self(x as i16, y as i16))
    }

    /// The heading that puts `target` in the middle of a cone cast from `eye`.
    /// Sight runs between the centres of tiles, so this does too.
    pub fn between(eye: Point, target: Point) -> Option<Self> {
        Self::of(target.tile().centre() - eye.tile().centre()).or_else(|| Self::of(target - eye))
    }

    pub fn vector(self) -> Point {
        Point { x: self.0.into(), y: self.1.into() }
    }

    /// Whether `offset` lies within `degrees` of it, to either side.
    pub fn is_within(self, degrees: i32, offset: Point) -> bool {
        let own = self.vector();
        let half = degrees.clamp(0, 180);
        let across = (own.x * offset.y - own.y * offset.x).abs();
        own.dot(offset) * sine(half) >= across * sine(half + 90)
    }

    pub fn reversed(self) -> Self {
        Self(self.0.saturating_neg(), self.1.saturating_neg())
    }

    pub fn direction(self) -> Direction {
        Direction::nearest(self.vector()).unwrap_or(Direction::E)
    }
}

impl From<Direction> for Heading {
    fn from(direction: Direction) -> Self {
        let Point { x, y } = direction.stride(Self::LENGTH);
        Self(x as i16, y as i16)
    }
}

impl Default for Heading {
    fn default() -> Self {
        Direction::E.into()
    }
}

/// The sine of 0° to 360°, times 4,096, by Bhāskara's formula: exact in integers, true to 0.2 %.
pub(super) fn sine(degrees: i32) -> i64 {
    if degrees > 180 {
        return -sine(degrees - 180);
    }
    let arch = i64::from(degrees * (180 - degrees));
    4096 * 4 * arch / (40_500 - arch)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_diagonal_stride_is_as_long_as_a_straight_one() {
        for direction in Direction::ALL {
            assert!((direction.stride(Studs(1000)).length().0 - 1000).abs() <= 1);
            assert_eq!(Heading::from(direction).direction(), direction);
        }
    }

    #[test]
    fn a_far_point_keeps_its_heading() {
        assert_eq!(Heading::of(Point::from_studs(-1e300, 3.0)), Some(Direction::W.into()));
    }
}
