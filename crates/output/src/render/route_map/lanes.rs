//! Lays out a graph of legs from west to east: one column per step, and one lane in it per leg or passing road.

use std::collections::BTreeMap;

use woodlands_core::sort;

/// A road that skips more columns than this gets no lanes, and is drawn straight over whatever lies between.
const MAX_ROUTED_SPAN: usize = 8;

/// A place in the layout.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Lane {
    pub column: usize,
    /// The lane's index from the north, and the number of lanes in its column.
    pub index: usize,
    pub count: usize,
}

impl Lane {
    /// The y of the lane's middle, in a column that is `height` high.
    pub fn centre_y(self, height: usize) -> usize {
        (2 * self.index + 1) * height / (2 * self.count.max(1))
    }
}

/// A road from one leg to another, with its lane in every column that it crosses.
#[derive(Clone, Debug)]
pub struct Link {
    pub from: usize,
    pub to: usize,
    pub lanes: Vec<Lane>,
}

#[derive(Clone, Debug)]
pub struct Lanes {
    pub legs: Vec<Lane>,
    pub links: Vec<Link>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum LaneUser {
    Leg(usize),
    /// A link that skips the column.
    Passing(usize),
}

impl Lanes {
    /// `ways` has the legs that each leg leads to.
    pub fn new(ways: &[&[usize]]) -> Self {
        let columns = columns(ways);
        let pairs = ways.iter().enumerate().flat_map(|(from, ways)| ways.iter().map(move |&to| (from, to)));
        let onward = pairs.filter(|&(from, to)| columns.get(to).is_some_and(|&to| to > columns[from]));
        let mut lanes = Self {
            legs: vec![Lane::default(); ways.len()],
            links: onward.map(|(from, to)| Link { from, to, lanes: Vec::new() }).collect(),
        };
        for column in 0..columns.iter().max().map_or(0, |last| last + 1) {
            lanes.fill(column, &columns);
        }
        lanes
    }

    pub fn columns(&self) -> usize {
        self.legs.iter().map(|lane| lane.column + 1).max().unwrap_or(1)
    }

    /// The most lanes of any column.
    pub fn widest(&self) -> usize {
        self.legs.iter().map(|lane| lane.count).max().unwrap_or(1)
    }

    /// Puts each leg or road as near as possible to the lanes that it comes from, so that few roads cross.
    fn fill(&mut self, column: usize, columns: &[usize]) {
        let legs = (0..columns.len()).filter(|&leg| columns[leg] == column);
        let mut links_of: BTreeMap<_, Vec<usize>> = legs.map(|leg| (LaneUser::Leg(leg), Vec::new())).collect();
        for (index, &Link { from, to, .. }) in self.links.iter().enumerate() {
            let is_passing =
                (columns[from]..columns[to]).contains(&column) && columns[to] - columns[from] <= MAX_ROUTED_SPAN;
            let end = [from, to].into_iter().find(|&leg| columns[leg] == column).map(LaneUser::Leg);
            if let Some(occupant) = end.or(is_passing.then_some(LaneUser::Passing(index))) {
                links_of.entry(occupant).or_default().push(index);
            }
        }
        let mut occupants: Vec<_> = links_of.into_iter().collect();
        sort::by_key(&mut occupants, |(_, links)| {
            let origins: Vec<_> =
                links.iter().filter_map(|&link| Some((link, *self.links[link].lanes.last()?))).collect();
            let south: usize = origins.iter().map(|(_, lane)| lane.centre_y(1000)).sum();
            (south / origins.len().max(1), origins.first().map(|&(link, _)| link))
        });
        for (index, (occupant, links)) in occupants.iter().enumerate() {
            let lane = Lane { column, index, count: occupants.len() };
            if let LaneUser::Leg(leg) = *occupant {
                self.legs[leg] = lane;
            }
            for &link in links {
                self.links[link].lanes.push(lane);
            }
        }
    }
}

/// The column of each leg: one east of the furthest leg that leads to it.
fn columns(ways: &[&[usize]]) -> Vec<usize> {
    let mut columns = vec![0; ways.len()];
    for _ in 0..ways.len() {
        for (from, ways) in ways.iter().enumerate() {
            let next = (columns[from] + 1).min(columns.len());
            for &to in *ways {
                columns.get_mut(to).into_iter().for_each(|column| *column = next.max(*column));
            }
        }
    }
    columns
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_cut_gets_its_own_lane_and_roads_keep_their_order() {
        let lanes = Lanes::new(&[&[3, 2, 1], &[2], &[], &[2]]);
        let places: Vec<_> = lanes.legs.iter().map(|lane| (lane.column, lane.index, lane.count)).collect();
        assert_eq!(places, [(0, 0, 1), (1, 2, 3), (2, 0, 1), (1, 0, 3)]);
        assert_eq!(lanes.links[1].lanes[1], Lane { column: 1, index: 1, count: 3 });
    }
}
