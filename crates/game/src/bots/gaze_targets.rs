//! The places that a bot watches. Many creatures in one place count as one spot, to keep this fast.

use woodlands_core::grid::{Point, Ticks};
use woodlands_core::sort;

#[derive(Clone, Copy, Debug)]
pub struct WatchedSpot {
    pub at: Point,
    /// How many stand there.
    pub count: i32,
    /// When it was last looked at.
    pub when: Ticks,
    /// The index of its first creature in the list, which breaks ties.
    first: usize,
}

/// Sorted from west to east.
#[derive(Clone, Debug, Default)]
pub struct WatchedSpots(Vec<WatchedSpot>);

impl WatchedSpots {
    /// Calls `when` once for each distinct place.
    pub fn new(places: &[Point], mut when: impl FnMut(Point) -> Ticks) -> Self {
        let mut sorted: Vec<(usize, Point)> = places.iter().copied().enumerate().collect();
        sort::by_key(&mut sorted, |&(_, at)| (at.x, at.y));
        let spot = |crowd: &[(usize, Point)]| {
            let (first, at) = crowd[0];
            WatchedSpot { at, count: crowd.len() as i32, when: when(at), first }
        };
        Self(sorted.chunk_by(|one, other| one.1 == other.1).map(spot).collect())
    }

    pub fn iter(&self) -> impl Iterator<Item = &WatchedSpot> {
        self.0.iter()
    }

    /// On a tie, the one that was listed first.
    pub fn nearest(&self, to: Point) -> Option<&WatchedSpot> {
        let (west, east) = self.0.split_at(self.0.partition_point(|spot| (spot.at.x, spot.at.y) < (to.x, to.y)));
        let rank = |spot: &WatchedSpot| (spot.at.distance_squared(to), spot.first);
        let mut best = None;
        for side in [&mut east.iter() as &mut dyn Iterator<Item = &WatchedSpot>, &mut west.iter().rev()] {
            for spot in side {
                let (least, _) = rank(best.unwrap_or(spot));
                if least < (spot.at.x - to.x).saturating_pow(2) {
                    break;
                }
                best = best.filter(|&best| rank(best) < rank(spot)).or(Some(spot));
            }
        }
        best
    }
}

#[cfg(test)]
mod tests {
    use woodlands_core::grid::Dice;

    use super::*;

    #[test]
    fn a_crowd_in_one_place_is_asked_about_once() {
        let mut asked = 0;
        let spots = WatchedSpots::new(&[Point::ZERO, Point { x: 1, y: 0 }].repeat(4000), |_| {
            asked += 1;
            Ticks(0)
        });
        assert_eq!((asked, spots.iter().map(|spot| spot.count).collect()), (2, vec![4000, 4000]));
    }

    #[test]
    fn nearest_agrees_with_a_linear_search() {
        let mut dice = Dice::new(1, "spots", 0);
        let mut place = || Point { x: dice.below(12) as i64, y: dice.below(12) as i64 };
        let places: Vec<Point> = (0..40).map(|_| place()).collect();
        let spots = WatchedSpots::new(&places, |_| Ticks(0));
        for to in (0..300).map(|_| place()) {
            assert_eq!(spots.nearest(to).map(|spot| &spot.at), places.iter().min_by_key(|at| at.distance_squared(to)));
        }
    }
}
