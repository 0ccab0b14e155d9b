//! Points, transforms and curves in the plane.

use std::ops::{Add, Mul, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vector {
    pub x: f32,
    pub y: f32,
}

pub const fn vector(x: f32, y: f32) -> Vector {
    Vector { x, y }
}

impl Vector {
    pub fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    pub fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    pub fn unit(self) -> Self {
        self * (1.0 / self.length().max(1e-6))
    }

    /// The vector turned by a right angle.
    pub fn across(self) -> Self {
        vector(-self.y, self.x)
    }

    pub fn towards(self, other: Self, share: f32) -> Self {
        self + (other - self) * share
    }
}

impl Add for Vector {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        vector(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vector {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        vector(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Vector {
    type Output = Self;

    fn mul(self, by: f32) -> Self {
        vector(self.x * by, self.y * by)
    }
}

pub fn mix(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

/// Rises from 0 to 1 with no corner at either end.
pub fn ease(share: f32) -> f32 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// An origin and two axes.
#[derive(Clone, Copy, Debug)]
pub struct Transform {
    pub origin: Vector,
    pub x: Vector,
    pub y: Vector,
}

impl Transform {
    pub fn scaling(x: f32, y: f32) -> Self {
        Self { origin: Vector::default(), x: vector(x, 0.0), y: vector(0.0, y) }
    }

    /// Stretches, turns anticlockwise, and then moves to `origin`.
    pub fn new(origin: Vector, degrees: f32, stretch: Vector) -> Self {
        let (sine, cosine) = libm::sincosf(degrees.to_radians());
        let x = vector(cosine, sine);
        Self { origin, x: x * stretch.x, y: x.across() * stretch.y }
    }

    pub fn apply(self, point: Vector) -> Vector {
        self.origin + self.x * point.x + self.y * point.y
    }

    /// The transform of something that lies at `inner` within this one.
    pub fn then(self, inner: Self) -> Self {
        let axis = |axis: Vector| self.x * axis.x + self.y * axis.y;
        Self { origin: self.apply(inner.origin), x: axis(inner.x), y: axis(inner.y) }
    }

    /// By how much it multiplies a radius.
    pub fn size(self) -> f32 {
        self.x.across().dot(self.y).abs().sqrt()
    }
}

/// A point on a curve, and the curve's half width there.
#[derive(Clone, Copy, Debug, Default)]
pub struct Knot {
    pub at: Vector,
    pub radius: f32,
    pub is_corner: bool,
}

impl Knot {
    pub fn towards(self, other: Self, share: f32) -> Self {
        Self { at: self.at.towards(other.at, share), radius: mix(self.radius, other.radius, share), ..self }
    }
}

/// The least and the greatest corner of the box round these knots.
pub fn bounds(knots: impl Iterator<Item = Knot>) -> (Vector, Vector) {
    knots.fold((vector(f32::MAX, f32::MAX), vector(f32::MIN, f32::MIN)), |(low, high), Knot { at, radius, .. }| {
        let low = vector(low.x.min(at.x - radius), low.y.min(at.y - radius));
        (low, vector(high.x.max(at.x + radius), high.y.max(at.y + radius)))
    })
}

/// A smooth curve through the knots, as straight pieces. `steps` says into how many a span of some length is cut.
pub fn curve(knots: &[Knot], is_closed: bool, steps: fn(f32) -> usize) -> Vec<Knot> {
    let count = knots.len();
    let knot = |index: usize| knots[if is_closed { index % count } else { index.clamp(count, 2 * count - 1) - count }];
    let mut pieces = Vec::new();
    for span in count..2 * count - usize::from(!is_closed) {
        let from = knot(span);
        let to = knot(span + 1);
        let chord = to.at - from.at;
        // Tangents as long as the span keep a short span beside a long one from looping.
        let tangent = |own: Knot, way: Vector| if own.is_corner { chord } else { way.unit() * chord.length() };
        let leaving = tangent(from, to.at - knot(span - 1).at);
        let arriving = tangent(to, knot(span + 2).at - from.at);
        let steps = if from.is_corner && to.is_corner { 1 } else { steps(chord.length()) };
        for step in 0..steps {
            let share = step as f32 / steps as f32;
            let rest = 1.0 - share;
            let bend = (leaving * rest - arriving * share) * (share * rest);
            let radius = mix(from.radius, to.radius, f32::midpoint(share, ease(share)));
            pieces.push(Knot { at: from.at + chord * ease(share) + bend, radius, is_corner: false });
        }
    }
    pieces.push(knot(2 * count - usize::from(!is_closed)));
    pieces
}
