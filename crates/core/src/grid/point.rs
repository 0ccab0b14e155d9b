//! Continuous positions, and the offsets between them.

use std::ops::{Add, Sub};

use serde::{Deserialize, Serialize, Serializer};

use super::{Studs, Tile};

/// A position or an offset, in the fixed-point units of [`Studs`]. `y` grows southwards.
/// Points order from west to east.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(from = "(Studs, Studs)")]
pub struct Point {
    pub x: i64,
    pub y: i64,
}

impl Point {
    pub const ZERO: Self = Self { x: 0, y: 0 };
    /// Further than any level reaches, and near enough that sums cannot overflow.
    const FAR: i64 = Studs::TILE.0 << 28;

    pub fn from_studs(x: f64, y: f64) -> Self {
        (Studs::from_f64(x), Studs::from_f64(y)).into()
    }

    pub fn to_studs(self) -> (f64, f64) {
        (Studs(self.x).to_f64(), Studs(self.y).to_f64())
    }

    #[inline]
    pub fn tile(self) -> Tile {
        Tile::new(self.x.div_euclid(Studs::TILE.0) as i32, self.y.div_euclid(Studs::TILE.0) as i32)
    }

    pub fn dot(self, other: Self) -> i64 {
        self.x.saturating_mul(other.x).saturating_add(self.y.saturating_mul(other.y))
    }

    pub fn length(self) -> Studs {
        Studs(self.dot(self).isqrt())
    }

    pub fn distance(self, other: Self) -> Studs {
        (self - other).length()
    }

    /// Orders points by distance without the cost of a square root.
    pub fn distance_squared(self, other: Self) -> i64 {
        (self - other).dot(self - other)
    }

    pub fn is_within(self, radius: Studs, other: Self) -> bool {
        self.distance_squared(other) <= radius.0.saturating_mul(radius.0)
    }

    /// The same offset scaled to another length. A zero offset stays zero.
    pub fn with_length(self, length: Studs) -> Self {
        match self.length().0 {
            0 => self,
            old => Self { x: self.x.saturating_mul(length.0) / old, y: self.y.saturating_mul(length.0) / old },
        }
    }

    /// One stride closer to `goal`, never past it.
    pub fn towards(self, goal: Self, stride: Studs) -> Self {
        if self.is_within(stride, goal) { goal } else { self + (goal - self).with_length(stride) }
    }
}

impl Tile {
    pub fn centre(self) -> Point {
        let middle = |index: i32| i64::from(index) * Studs::TILE.0 + Studs::TILE.0 / 2;
        Point { x: middle(self.col), y: middle(self.row) }
    }
}

impl From<(Studs, Studs)> for Point {
    fn from((x, y): (Studs, Studs)) -> Self {
        Self { x: x.0.clamp(-Self::FAR, Self::FAR), y: y.0.clamp(-Self::FAR, Self::FAR) }
    }
}

impl Serialize for Point {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        (Studs(self.x), Studs(self.y)).serialize(to)
    }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}
