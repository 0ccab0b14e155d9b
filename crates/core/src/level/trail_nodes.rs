//! Path nodes: one ordered list along the middle of the trail, from start to goal.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::common::{Ground, Terrain};
use crate::grid::{BitGrid, Direction, Patch, PathSearch, Point, STRAIGHT_COST, Studs, Tile, step_cost};
use crate::sort;

/// The path nodes, one for each tile of the way. There is always at least one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<Tile>", into = "Vec<Tile>")]
pub struct Trail {
    nodes: Vec<Tile>,
    /// Each node's distance from the start.
    along: Vec<Studs>,
    /// The nodes' indices, from west to east and then from north to south.
    by_column: Vec<usize>,
    /// Each column that has nodes, and where they are in `by_column`.
    columns: Box<[(i32, Range<u32>)]>,
}

impl Trail {
    /// Follows the trail from `start` to the nearest goal. If it reaches none, the error is the trail tile
    /// closest to `goal`.
    pub fn find(terrain: &Terrain, start: Tile, goal: Tile, is_trail: impl Fn(Tile) -> bool) -> Result<Self, Tile> {
        let is_goal = |tile| terrain.ground(tile) == Ground::Goal;
        let step = |from: Tile, to: Tile| {
            let can_pass = |tile| terrain.is_walkable(tile) || is_trail(tile);
            let has_room = || can_pass(Tile::new(from.col, to.row)) || can_pass(Tile::new(to.col, from.row));
            step_cost(from, to, |_| true).filter(|_| is_trail(to) && has_room())
        };

        let mut shortest = PathSearch::new(terrain.bounds(), start);
        let mut closest = start;
        while !is_goal(closest) {
            let tile = shortest.settle_next(step).ok_or(closest)?;
            if is_goal(tile) || tile.steps_to(goal) < closest.steps_to(goal) {
                closest = tile;
            }
        }

        // The shortest path picks the right fork but hugs every bend. Search again near it, for the trail's middle.
        let mut corridor = BitGrid::new(terrain.bounds());
        let beside = Patch::disc(3);
        for tile in shortest.path_to(closest) {
            corridor.insert_patch(tile, &beside);
        }
        let edges = |tile: Tile| Direction::ALL.into_iter().filter(|&way| !is_trail(tile.step(way))).count() as u32;
        let central = |from, to| {
            corridor.contains(to).then(|| step(from, to)).flatten().map(|cost| cost + edges(to).min(STRAIGHT_COST))
        };
        let mut middle = PathSearch::new(terrain.bounds(), start);
        let end = middle.find(central, is_goal).ok_or(closest)?;
        middle.path_to(end).try_into().map_err(|_| closest)
    }

    /// A trail of one node.
    pub(super) fn at(tile: Tile) -> Self {
        Self { nodes: vec![tile], along: vec![Studs(0)], by_column: vec![0], columns: [(tile.col, 0..1)].into() }
    }

    pub fn nodes(&self) -> &[Tile] {
        &self.nodes
    }

    /// The index of the goal's node.
    pub fn last(&self) -> usize {
        self.nodes.len() - 1
    }

    /// Where a node is. An index past the end is the goal.
    pub fn point(&self, index: usize) -> Point {
        self.nodes[index.min(self.last())].centre()
    }

    /// A node's distance from the start, along the trail.
    pub fn along(&self, index: usize) -> Studs {
        self.along[index.min(self.last())]
    }

    /// The index of the node nearest to a tile. A tie goes to the earlier node.
    pub fn nearest(&self, tile: Tile) -> usize {
        let gap = |a: i32, b: i32| u64::from(a.abs_diff(b)).saturating_pow(2);
        let (west, east) = self.columns.split_at(self.columns.partition_point(|&(col, _)| col < tile.col));
        let mut best = (u64::MAX, 0);
        let mut improve = |(col, places): &(i32, Range<u32>)| {
            let column = &self.by_column[places.start as usize..places.end as usize];
            let south = column.partition_point(|&index| self.nodes[index].row < tile.row);
            for &index in column[south.saturating_sub(1)..].iter().take(2) {
                best = best.min((gap(*col, tile.col).saturating_add(gap(self.nodes[index].row, tile.row)), index));
            }
            gap(*col, tile.col) <= best.0
        };
        east.iter().all(&mut improve);
        west.iter().rev().all(&mut improve);
        best.1
    }
}

impl TryFrom<Vec<Tile>> for Trail {
    type Error = &'static str;

    fn try_from(mut nodes: Vec<Tile>) -> Result<Self, Self::Error> {
        nodes.shrink_to_fit();
        let mut before = nodes.first().ok_or("a trail has no nodes")?.centre();
        let mut so_far = Studs(0);
        let along = nodes.iter().map(|node| {
            so_far += std::mem::replace(&mut before, node.centre()).distance(node.centre());
            so_far
        });
        let mut by_column: Vec<usize> = (0..nodes.len()).collect();
        sort::by_key(&mut by_column, |&index| nodes[index]);
        let columns = by_column.chunk_by(|&one, &next| nodes[one].col == nodes[next].col).scan(0, |end, column| {
            let start = std::mem::replace(end, *end + column.len() as u32);
            Some((nodes[column[0]].col, start..*end))
        });
        Ok(Self { along: along.collect(), columns: columns.collect(), by_column, nodes })
    }
}

impl From<Trail> for Vec<Tile> {
    fn from(trail: Trail) -> Self {
        trail.nodes
    }
}
