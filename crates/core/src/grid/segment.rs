//! A straight line with two ends.

use serde::{Deserialize, Serialize};

use super::{Point, Studs};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Segment(pub Point, pub Point);

impl Segment {
    pub fn length(self) -> Studs {
        self.0.distance(self.1)
    }

    pub fn nearest(self, to: Point) -> Point {
        let along = self.1 - self.0;
        let whole = along.dot(along).max(1);
        self.at((to - self.0).dot(along).clamp(0, whole), whole)
    }

    pub fn is_within(self, radius: Studs, of: Point) -> bool {
        self.nearest(of).is_within(radius, of)
    }

    /// From end to end, no more than `gap` apart.
    pub fn points(self, gap: Studs) -> impl Iterator<Item = Point> {
        let count = self.length().0 / gap.0.max(1) + 1;
        (0..=count).map(move |index| self.at(index, count))
    }

    fn at(self, part: i64, whole: i64) -> Point {
        let share = |length: i64| (i128::from(length) * i128::from(part) / i128::from(whole)) as i64;
        self.0 + Point { x: share(self.1.x - self.0.x), y: share(self.1.y - self.0.y) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_nearest_point_lies_between_the_ends() {
        let at = Point::from_studs;
        let slope = Segment(at(0.0, 0.0), at(4.0, 4.0));
        let nearest = [at(0.0, 2.0), at(-3.0, 1.0), at(9.0, 5.0)].map(|to| slope.nearest(to));
        assert_eq!(nearest, [at(1.0, 1.0), slope.0, slope.1]);
        assert_eq!(Segment(slope.1, slope.1).nearest(slope.0), slope.1);
    }
}
