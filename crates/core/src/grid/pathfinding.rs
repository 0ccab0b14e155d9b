//! Pathfinding: Dijkstra's search and A* over tiles.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Direction, Point, Rect, Studs, Tile};

/// The cost of a straight step. A diagonal one is 7.
pub const STRAIGHT_COST: u32 = 5;
const DIAGONAL_COST: u32 = 7;

/// The cost of a step that neither enters a closed tile nor cuts its corner.
#[inline]
pub fn step_cost(from: Tile, to: Tile, is_open: impl Fn(Tile) -> bool) -> Option<u32> {
    if from.col == to.col || from.row == to.row {
        return is_open(to).then_some(STRAIGHT_COST);
    }
    (is_open(to) && is_open(Tile::new(from.col, to.row)) && is_open(Tile::new(to.col, from.row)))
        .then_some(DIAGONAL_COST)
}

/// Whether a straight walk between two points keeps to open tiles.
pub fn is_clear_line(from: Point, to: Point, is_open: impl Fn(Tile) -> bool) -> bool {
    let offset = to - from;
    let strides = offset.x.abs().max(offset.y.abs()) / Studs::TILE.0 + 1;
    let stride = Point { x: offset.x / strides, y: offset.y / strides };
    let mut at = from;
    (1..=strides).all(|count| {
        let before = at.tile();
        at = if count == strides { to } else { at + stride };
        step_cost(before, at.tile(), &is_open).is_some()
    })
}

/// Dijkstra's search. It runs only as far as it is asked to, so that many creatures can share one.
#[derive(Debug)]
pub struct PathSearch {
    area: Rect,
    origin: Tile,
    /// When set, tiles towards it are settled first, which makes this A*.
    aim: Option<Tile>,
    visits: Vec<Visit>,
    frontier: BinaryHeap<Reverse<(u32, u32)>>,
}

/// What is known of a tile, packed so that zero is "not reached" and untouched memory stays free:
/// the cost plus one, a bit for "settled", and three for the direction of the step into it.
type Visit = u32;
const SETTLED: Visit = 8;

impl PathSearch {
    pub fn new(area: Rect, origin: Tile) -> Self {
        let mut search = Self { area, origin, aim: None, visits: vec![0; area.area()], frontier: BinaryHeap::new() };
        search.offer(origin, 0, Direction::N);
        search
    }

    /// Speeds up the search for the path to one tile.
    pub fn aimed_at(self, aim: Tile) -> Self {
        Self { aim: Some(aim), ..self }
    }

    /// Settles the cheapest tile left and returns it. `step` gives the cost of a move between neighbours.
    pub fn settle_next(&mut self, step: impl Fn(Tile, Tile) -> Option<u32>) -> Option<Tile> {
        let index = std::iter::from_fn(|| self.frontier.pop())
            .map(|Reverse((_, index))| index)
            .find(|&index| self.visits[index as usize] & SETTLED == 0)?;
        self.visits[index as usize] |= SETTLED;
        let tile = self.area.tile_at(index as usize);
        let so_far = (self.visits[index as usize] >> 4) - 1;
        for direction in Direction::ALL {
            let next = tile.step(direction);
            if self.visit(next).is_some_and(|visit| visit & SETTLED == 0)
                && let Some(cost) = step(tile, next)
            {
                self.offer(next, so_far + cost, direction);
            }
        }
        Some(tile)
    }

    /// The cheapest tile not yet settled that is `wanted`.
    pub fn find(&mut self, step: impl Fn(Tile, Tile) -> Option<u32>, wanted: impl Fn(Tile) -> bool) -> Option<Tile> {
        std::iter::from_fn(|| self.settle_next(&step)).find(|&tile| wanted(tile))
    }

    /// Searches until `goal` is settled. Returns false if there is no path.
    pub fn reach(&mut self, goal: Tile, step: impl Fn(Tile, Tile) -> Option<u32>) -> bool {
        self.area.contains(goal) && (self.cost(goal).is_some() || self.find(step, |tile| tile == goal).is_some())
    }

    /// The cost of the path to a settled tile.
    pub fn cost(&self, tile: Tile) -> Option<u32> {
        self.visit(tile).filter(|visit| visit & SETTLED != 0).map(|visit| (visit >> 4) - 1)
    }

    /// The neighbour of a settled tile that is one step nearer the origin.
    pub fn back(&self, tile: Tile) -> Option<Tile> {
        let visit = self.visit(tile).filter(|visit| visit & SETTLED != 0 && tile != self.origin)?;
        Some(tile.step(Direction::ALL[visit as usize % 8].turned(4)))
    }

    /// The path from the origin to a settled tile, both included.
    pub fn path_to(&self, tile: Tile) -> Vec<Tile> {
        let mut way: Vec<Tile> = std::iter::successors(Some(tile), |&tile| self.back(tile)).collect();
        way.reverse();
        way
    }

    fn visit(&self, tile: Tile) -> Option<Visit> {
        self.area.index(tile).map(|index| self.visits[index])
    }

    fn offer(&mut self, tile: Tile, cost: u32, direction: Direction) {
        let Some(index) = self.area.index(tile) else { return };
        if self.visits[index] == 0 || cost + 1 < self.visits[index] >> 4 {
            self.visits[index] = (cost + 1) << 4 | direction as u32;
            let ahead = self.aim.map_or(0, |aim| open_ground_cost(tile, aim));
            self.frontier.push(Reverse((cost + ahead, index as u32)));
        }
    }
}

fn open_ground_cost(from: Tile, to: Tile) -> u32 {
    let cols = from.col.abs_diff(to.col);
    let rows = from.row.abs_diff(to.row);
    STRAIGHT_COST * cols.max(rows) + (DIAGONAL_COST - STRAIGHT_COST) * cols.min(rows)
}

#[cfg(test)]
mod tests {
    use super::*;

    const AREA: Rect = Rect::new(Tile::new(0, 0), 5, 4);

    #[test]
    fn a_way_goes_round_a_wall_without_cutting_its_corner() {
        let step = |from, to| step_cost(from, to, |tile| tile.col != 2 || tile.row == 3);
        let mut search = PathSearch::new(AREA, Tile::new(1, 2));
        assert!(search.reach(Tile::new(3, 2), step));
        assert_eq!(search.path_to(Tile::new(3, 2)), [(1, 2), (1, 3), (2, 3), (3, 3), (3, 2)].map(Tile::from));
    }

    #[test]
    fn there_is_no_way_through_a_wall() {
        let is_open = |tile: Tile| tile.col != 2;
        assert!(
            !PathSearch::new(AREA, Tile::new(0, 0)).reach(Tile::new(4, 0), |from, to| step_cost(from, to, is_open))
        );
        assert!(!is_clear_line(Tile::new(0, 0).centre(), Tile::new(4, 3).centre(), is_open));
        assert!(is_clear_line(Tile::new(0, 0).centre(), Tile::new(1, 3).centre(), is_open));
    }
}
