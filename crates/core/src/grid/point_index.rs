//! Finds the things near a point without looking at all of them, so that a crowd does not cost its square.

use super::{Point, Segment, Studs};

/// A k-d tree of things that do not move while it is in use. A tie goes to the thing that was listed first.
pub struct PointIndex<T> {
    entries: Vec<(Point, T)>,
    /// The middle node of a slice is its root, and the two halves are its branches.
    nodes: Vec<Node>,
}

#[derive(Clone, Copy)]
struct Node {
    entry: usize,
    /// The corners of the box around this entry and its branches, and the lowest entry among them.
    low: Point,
    high: Point,
    first: usize,
}

impl Node {
    fn distance_squared(&self, to: Point) -> i64 {
        let x = to.x.clamp(self.low.x, self.high.x);
        let y = to.y.clamp(self.low.y, self.high.y);
        Point { x, y }.distance_squared(to)
    }

    fn enclosing(self, other: Self) -> Self {
        Self {
            low: Point { x: self.low.x.min(other.low.x), y: self.low.y.min(other.low.y) },
            high: Point { x: self.high.x.max(other.high.x), y: self.high.y.max(other.high.y) },
            first: self.first.min(other.first),
            ..self
        }
    }
}

impl<T> Default for PointIndex<T> {
    fn default() -> Self {
        Self { entries: Vec::new(), nodes: Vec::new() }
    }
}

impl<T> FromIterator<(Point, T)> for PointIndex<T> {
    fn from_iter<I: IntoIterator<Item = (Point, T)>>(entries: I) -> Self {
        let entries: Vec<_> = entries.into_iter().collect();
        let leaf = |(entry, &(at, _)): (usize, &(Point, T))| Node { entry, low: at, high: at, first: entry };
        let mut nodes: Vec<_> = entries.iter().enumerate().map(leaf).collect();
        arrange(&mut nodes);
        Self { entries, nodes }
    }
}

/// Turns leaves into a tree, by splitting each box across its longer side.
fn arrange(nodes: &mut [Node]) {
    let Some(all) = nodes.iter().copied().reduce(Node::enclosing) else { return };
    let is_wide = all.high.x - all.low.x >= all.high.y - all.low.y;
    let order = |&Node { low: Point { x, y }, .. }: &Node| if is_wide { (x, y) } else { (y, x) };
    let (before, root, after) = nodes.select_nth_unstable_by_key(nodes.len() / 2, order);
    *root = Node { entry: root.entry, ..all };
    arrange(before);
    arrange(after);
}

fn split(nodes: &[Node]) -> Option<(&Node, [&[Node]; 2])> {
    let (before, rest) = nodes.split_at(nodes.len() / 2);
    let (root, after) = rest.split_first()?;
    Some((root, [before, after]))
}

impl<T> PointIndex<T> {
    /// Everything, in the order in which it was listed.
    pub fn iter(&self) -> impl Iterator<Item = &(Point, T)> {
        self.entries.iter()
    }

    /// Whether anything within `radius` passes a test. Things are tried in no particular order.
    pub fn any_within(&self, radius: Studs, of: Point, mut passes: impl FnMut(&T) -> bool) -> bool {
        let mut passes = |entry: usize| {
            let (at, thing) = &self.entries[entry];
            at.is_within(radius, of) && passes(thing)
        };
        any(&self.nodes, of, squared(radius), &mut passes)
    }

    /// Everything within `radius`, in no particular order.
    pub fn all_within(&self, radius: Studs, of: Point) -> Vec<T>
    where
        T: Copy,
    {
        let mut found = Vec::new();
        self.any_within(radius, of, |&thing| {
            found.push(thing);
            false
        });
        found
    }

    /// The first thing within `radius` whose position is accepted.
    pub fn first_within(&self, radius: Studs, of: Point, accepts: impl Fn(Point) -> bool) -> Option<&T> {
        self.least(radius, of, &|_| 0, &accepts)
    }

    /// The first thing within `radius` of a line.
    pub fn first_beside(&self, radius: Studs, line: Segment) -> Option<&T> {
        let middle = Point { x: line.0.x.midpoint(line.1.x), y: line.0.y.midpoint(line.1.y) };
        // The extra stud covers rounding.
        let around = radius + Studs(line.length().0 / 2) + Studs::whole(1);
        self.first_within(around, middle, |at| line.is_within(radius, at))
    }

    /// The thing within `radius` with the least `rank` of its squared distance. A rank must not fall with distance.
    pub fn nearest_by(&self, radius: Studs, of: Point, rank: impl Fn(i64) -> i64) -> Option<&T> {
        self.least(radius, of, &rank, &|_| true)
    }

    fn least(
        &self,
        radius: Studs,
        of: Point,
        rank: &dyn Fn(i64) -> i64,
        accepts: &dyn Fn(Point) -> bool,
    ) -> Option<&T> {
        let position = &|entry: usize| self.entries[entry].0;
        let mut search = Search { of, limit: squared(radius), position, rank, accepts, best: None };
        search.visit(&self.nodes);
        search.best.map(|(_, entry)| &self.entries[entry].1)
    }
}

fn squared(radius: Studs) -> i64 {
    radius.0.saturating_mul(radius.0)
}

fn any(nodes: &[Node], of: Point, limit: i64, passes: &mut dyn FnMut(usize) -> bool) -> bool {
    let Some((root, branches)) = split(nodes) else { return false };
    root.distance_squared(of) <= limit
        && (passes(root.entry) || branches.into_iter().any(|branch| any(branch, of, limit, passes)))
}

/// A search for the least rank, and then the lowest entry.
struct Search<'a> {
    of: Point,
    /// The greatest squared distance.
    limit: i64,
    position: &'a dyn Fn(usize) -> Point,
    rank: &'a dyn Fn(i64) -> i64,
    accepts: &'a dyn Fn(Point) -> bool,
    best: Option<(i64, usize)>,
}

impl Search<'_> {
    /// The score of an entry at this squared distance, if it would be the best so far.
    fn improvement(&self, distance: i64, entry: usize) -> Option<(i64, usize)> {
        let score = (distance <= self.limit).then(|| ((self.rank)(distance), entry))?;
        self.best.is_none_or(|best| score < best).then_some(score)
    }

    /// The best score that these nodes could hold, if it would be the best so far.
    fn promise(&self, nodes: &[Node]) -> Option<(i64, usize)> {
        let (root, _) = split(nodes)?;
        self.improvement(root.distance_squared(self.of), root.first)
    }

    fn visit(&mut self, nodes: &[Node]) {
        let Some((root, mut branches)) = self.promise(nodes).and(split(nodes)) else { return };
        // Of the entries on one point, only the first can win.
        let is_one_point = root.low == root.high;
        let entry = if is_one_point { root.first } else { root.entry };
        let at = (self.position)(entry);
        let score = self.improvement(at.distance_squared(self.of), entry).filter(|_| (self.accepts)(at));
        self.best = score.or(self.best);
        if !is_one_point {
            branches.sort_by_key(|branch| self.promise(branch));
            for branch in branches {
                self.visit(branch);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;
    use crate::grid::Dice;

    #[test]
    fn every_search_agrees_with_looking_at_everything() {
        let mut dice = Dice::new(1, "points", 0);
        let mut place = || Point::from_studs(dice.below(14) as f64 - 7.0, dice.below(9) as f64);
        for count in [0, 1, 2, 30, 300] {
            let points: Vec<Point> = (0..count).map(|_| place()).collect();
            let index: PointIndex<usize> = points.iter().copied().zip(0..).collect();
            for studs in (0..6).cycle().take(120) {
                let radius = Studs::whole(studs);
                let of = place();
                let line = Segment(of, place());
                let near = || (0..count).filter(|&it| points[it].is_within(radius, of));
                let mut all = index.all_within(radius, of);
                all.sort_unstable();
                assert!(near().eq(all));
                let first = index.first_within(radius, of, |at| at.x > of.x);
                assert_eq!(first.copied(), near().find(|&it| points[it].x > of.x));
                let nearest = index.nearest_by(radius, of, i64::isqrt);
                assert_eq!(nearest.copied(), near().min_by_key(|&it| points[it].distance(of)));
                let beside = index.first_beside(radius, line);
                assert_eq!(beside.copied(), points.iter().position(|&at| line.is_within(radius, at)));
            }
        }
    }

    #[test]
    fn a_search_looks_at_little_of_a_crowd_whether_it_is_spread_or_stacked() {
        for side in [1, 3, 100] {
            let place = |nth: i32| Point::from_studs((nth % side).into(), (nth / side % side).into());
            let index: PointIndex<()> = (0..10_000).map(|nth| (place(nth), ())).collect();
            let looks = Cell::new(0);
            index.nearest_by(Studs::whole(500), place(5050), |distance| {
                looks.set(looks.get() + 1);
                distance
            });
            assert!(looks.get() < 1000, "{} looks at {side} points a side", looks.get());
        }
    }
}
