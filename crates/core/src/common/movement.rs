//! A player's velocity and collisions. The server runs this, and the client runs it too for prediction.

use serde::{Deserialize, Serialize};

use super::{Ground, Stats, Terrain};
use crate::grid::{Direction, Heading, Point, Rect, Studs, Tile};

/// Half the width of a player's body.
const BODY: i64 = Studs::TILE.0 * 3 / 10;

/// What a player is trying to do. It is kept while they are held, and applies again on release.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Intent {
    pub walk: Option<Direction>,
    pub sprint: bool,
    /// `None` lets the gaze follow the walk.
    pub aim: Option<Heading>,
}

impl Intent {
    /// The gaze of a free player whose previous gaze was `before`.
    pub fn gaze(self, before: Heading) -> Heading {
        self.aim.or(self.walk.map(Heading::from)).unwrap_or(before)
    }

    /// Whether the walk gets a free player nowhere, because a wall is in the way.
    pub fn is_blocked(self, at: Point, terrain: &Terrain) -> bool {
        self.walk.is_some_and(|direction| slide(terrain, at, direction.stride(Studs::whole(1))) == at)
    }

    /// The step that a free player tries to take in a tick.
    pub fn velocity(self, gaze: Heading, has_breath: bool, stats: &Stats) -> Point {
        let Some(direction) = self.walk else { return Point::ZERO };
        let speed = if self.sprint && has_breath { stats.sprint } else { stats.walk };
        let is_backwards = Heading::from(direction).vector().dot(gaze.vector()) < 0;
        direction.stride(if is_backwards { speed * stats.backwards } else { speed }.stride())
    }
}

/// Whether a player can work a prop on a tile: it is in reach, and no wall or gate lies half way to it.
pub fn can_work(terrain: &Terrain, from: Point, reach: Studs, prop: Tile) -> bool {
    let there = prop.centre();
    let between = Point { x: from.x.midpoint(there.x), y: from.y.midpoint(there.y) }.tile();
    there.is_within(reach, from)
        && (between == prop || terrain.is_walkable(between) || terrain.ground(between) == Ground::Water)
}

/// Whether a player is turned to a prop, as a damp brazier needs.
pub fn is_facing(from: Point, gaze: Heading, prop: Tile) -> bool {
    const DEGREES: i32 = 45;
    gaze.is_within(DEGREES, prop.centre() - from)
}

/// The tiles that a player's body overlaps.
pub fn tiles_under(at: Point) -> Rect {
    let tile = |by: i64| Rect::around(Point { x: at.x + by, y: at.y + by }.tile(), 0);
    tile(-BODY).union(tile(BODY))
}

/// Moves a body by `velocity` and returns its new position. It slides along obstacles, and steps round the corner
/// of one that it meets head on.
pub fn slide(terrain: &Terrain, from: Point, velocity: Point) -> Point {
    let is_open = |tile| terrain.is_walkable(tile);
    let along_x = |at: Point, step: i64| advance(&is_open, at, step);
    let along_y = |at: Point, step: i64| flip(advance(&|tile| is_open(flip_tile(tile)), flip(at), step));
    let to = along_y(along_x(from, velocity.x), velocity.y);
    match velocity {
        _ if to != from || velocity == Point::ZERO => to,
        Point { x, y: 0 } => along_y(from, sidestep(&is_open, from, x)),
        Point { x: 0, y } => along_x(from, sidestep(&|tile| is_open(flip_tile(tile)), flip(from), y)),
        _ => to,
    }
}

/// Moves east or west by `step`, or until the body touches a closed tile.
fn advance(is_open: &impl Fn(Tile) -> bool, from: Point, step: i64) -> Point {
    // A longer step could pass through a tile.
    let step = step.clamp(-Studs::TILE.0, Studs::TILE.0);
    let front = from.x + step + step.signum() * BODY;
    let corners = [from.y - BODY, from.y + BODY].map(|y| Point { x: front, y }.tile());
    if step == 0 || corners.into_iter().all(is_open) {
        return Point { x: from.x + step, ..from };
    }
    let touching = corners[0].centre().x - step.signum() * (Studs::TILE.0 / 2 + BODY + 1);
    Point { x: if (touching - from.x).signum() == step.signum() { touching } else { from.x }, ..from }
}

/// The step north or south towards the nearest row in which the way east or west is open.
fn sidestep(is_open: &impl Fn(Tile) -> bool, from: Point, step: i64) -> i64 {
    let here = from.tile();
    let rows = [0, -1, 1].map(|rows| here.offset(0, rows));
    let open = rows.into_iter().filter(|&beside| is_open(beside) && is_open(beside.offset(step.signum() as i32, 0)));
    let nearest = open.map(|beside| beside.centre().y - from.y).min_by_key(|gap| gap.abs());
    nearest.map_or(0, |gap| gap.clamp(-step.abs(), step.abs()))
}

fn flip(point: Point) -> Point {
    Point { x: point.y, y: point.x }
}

fn flip_tile(tile: Tile) -> Tile {
    Tile::new(tile.row, tile.col)
}
