//! Places in a picture, measured in tiles, and their projection on to dots.

use std::ops::{Add, Mul, Range, Sub};

/// A column and a row of a bitmap.
pub type Dot = (i32, i32);

/// A position or an offset in tiles, to the east and to the south.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Place(pub f32, pub f32);

impl Place {
    /// One tile long, at an angle clockwise from straight up.
    pub fn heading(angle: f32) -> Self {
        let (sine, cosine) = libm::sincosf(angle);
        Self(sine, -cosine)
    }

    #[inline]
    pub fn dot(self, other: Self) -> f32 {
        self.0 * other.0 + self.1 * other.1
    }

    #[inline]
    pub fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    /// One tile long, unless it has no length.
    #[inline]
    pub fn unit(self) -> Self {
        self * (1.0 / (self.length() + 1e-4))
    }

    pub fn towards(self, other: Self, part: f32) -> Self {
        self + (other - self) * part
    }
}

impl Add for Place {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl Sub for Place {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0, self.1 - other.1)
    }
}

impl Mul<f32> for Place {
    type Output = Self;

    #[inline]
    fn mul(self, by: f32) -> Self {
        Self(self.0 * by, self.1 * by)
    }
}

/// Rounds down. `f32::floor` is a call into the C library on a plain x86-64.
#[inline]
pub fn floor(value: f32) -> i32 {
    let whole = value as i32;
    whole.wrapping_sub(i32::from(value < whole as f32))
}

/// The nearest whole number to a value of less than four million. Adding this constant leaves it in the low bits,
/// which is several times quicker than a cast, because a cast must saturate.
#[inline]
pub fn nearest(value: f32) -> i32 {
    const SHIFT: f32 = (3 << 22) as f32;
    (value + SHIFT).to_bits().wrapping_sub(SHIFT.to_bits()) as i32
}

/// The dots across and down a tile. In blocks, there are twice as many across.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Scale {
    pub across: i32,
    pub down: i32,
}

impl Scale {
    pub fn is_blocks(self) -> bool {
        self.across != self.down
    }

    /// The side of a square pixel, in tiles.
    #[inline]
    pub fn pixel(self) -> f32 {
        1.0 / self.down as f32
    }
}

/// A rectangle of dots, and where it lies among the tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Projection {
    pub scale: Scale,
    /// How many dots its first one is from `Place(0, 0)`.
    pub corner: Dot,
    pub width: i32,
    pub height: i32,
}

impl Projection {
    /// The dot that a place is in.
    #[inline]
    pub fn dot(self, place: Place) -> Dot {
        // Without this, rounding would move a place that lies exactly between two dots from frame to frame.
        const NUDGE: f32 = 0.01;
        let along = |place: f32, dots: i32, first: i32| floor(place * dots as f32 + NUDGE).saturating_sub(first);
        (along(place.0, self.scale.across, self.corner.0), along(place.1, self.scale.down, self.corner.1))
    }

    /// The middle of a dot.
    #[inline]
    pub fn place(self, (x, y): Dot) -> Place {
        let along = |dot: i32, dots: i32| (dot as f32 + 0.5) / dots as f32;
        Place(along(x + self.corner.0, self.scale.across), along(y + self.corner.1, self.scale.down))
    }

    #[inline]
    pub fn index(self, (x, y): Dot) -> Option<usize> {
        ((0..self.width).contains(&x) && (0..self.height).contains(&y)).then(|| (y * self.width + x) as usize)
    }

    /// Its columns and rows from one corner to another.
    #[inline]
    pub fn between(self, first: Place, last: Place) -> (Range<i32>, Range<i32>) {
        let first = self.dot(first);
        let last = self.dot(last);
        let span = |first: i32, last: i32, length: i32| first.clamp(0, length)..last.saturating_add(1).clamp(0, length);
        (span(first.0, last.0, self.width), span(first.1, last.1, self.height))
    }

    pub fn around(self, centre: Place, radius: f32) -> (Range<i32>, Range<i32>) {
        self.between(centre - Place(radius, radius), centre + Place(radius, radius))
    }

    /// Whether anything within `radius` of a place may show.
    pub fn shows(self, centre: Place, radius: f32) -> bool {
        let (columns, rows) = self.around(centre, radius);
        !columns.is_empty() && !rows.is_empty()
    }
}
