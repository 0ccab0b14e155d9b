//! Chooses which of the eight directions keeps to the trail.
//!
//! The gaze follows the walk, so each turn swings the lantern. A heading therefore stays straight for as long as
//! the trail does, in the lane that the player chose. Then it takes the direction that stays on the trail longest.

use woodlands_core::common::Ground;
use woodlands_core::grid::{Direction, Heading, Point, Studs, Tile};
use woodlands_core::level::Map;

/// How far ahead a direction is tried, in studs.
const LOOK_AHEAD: i64 = 20;
/// With fewer studs of trail than this ahead, it is time to turn.
const MARGIN: i64 = 4;
/// How much more trail ahead a turn must give, in studs.
const GAIN: i64 = 2;
/// Further than this from the path nodes, in tiles, trail is a side branch or a clearing.
const NEAR_NODES: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TrailHeading {
    pub direction: Direction,
    /// Whether it leads to the goal, and not back to the start.
    pub is_towards_goal: bool,
}

impl TrailHeading {
    /// The heading towards the goal from a place near the path nodes.
    pub fn towards_goal(map: &Map, at: Point) -> Option<Self> {
        let direction = Direction::nearest(trail_direction(map, at)?)?;
        Some(Self { direction, is_towards_goal: true }.corrected(map, at))
    }

    /// The heading for a walk in `direction`, if the trail runs within `degrees` of it.
    pub fn along(map: &Map, at: Point, direction: Direction, degrees: i32) -> Option<Self> {
        let Some(run) = trail_direction(map, at) else {
            return is_along_a_branch(map, at, direction).then_some(Self { direction, is_towards_goal: true });
        };
        let heading = Heading::from(direction);
        let is_onward = heading.is_within(degrees, run);
        (is_onward || heading.reversed().is_within(degrees, run))
            .then_some(Self { direction, is_towards_goal: is_onward })
    }

    /// This heading, turned if that is needed to stay on the trail at `at`.
    pub fn corrected(self, map: &Map, at: Point) -> Self {
        let run = trail_direction(map, at).map(|run| if self.is_towards_goal { run } else { Point::ZERO - run });
        let room = |direction: Direction| {
            let leads_on = run.is_none_or(|run| Heading::from(direction).is_within(70, run));
            if leads_on { room_ahead(map, at, direction) } else { 0 }
        };
        let left = room(self.direction);
        let is_by_goal = self.is_towards_goal && node_near(map, at).is_some_and(|node| node + 2 >= map.trail.last());
        if is_by_goal && !leads_to_goal(map, at, self.direction) {
            return Self { direction: self.by_nodes(map, at).unwrap_or(self.direction), ..self };
        }
        if left >= MARGIN {
            return self;
        }
        // A right angle must be much better to be chosen, because it swings the beam away from all that it lit.
        let turns = [(-2, 1), (2, 1), (-1, 3), (1, 3), (3, 1), (-3, 1), (4, 1)];
        let turns = turns.into_iter().take(if run.is_some() { turns.len() } else { 4 });
        let turns = turns.map(|(eighths, weight)| (self.direction.turned(eighths), weight));
        let gains = turns.map(|(direction, weight)| (direction, room(direction), weight));
        let best = gains.filter(|&(_, room, _)| room >= left + GAIN).max_by_key(|&(_, room, weight)| room * weight);
        let direction =
            best.map(|(direction, ..)| direction).or_else(|| (left == 0).then(|| self.by_nodes(map, at))?);
        Self { direction: direction.unwrap_or(self.direction), ..self }
    }

    /// Where the trail is too narrow to have lanes, or is broken, the path nodes show the way.
    fn by_nodes(self, map: &Map, at: Point) -> Option<Direction> {
        let node = node_near(map, at)?;
        let next = if self.is_towards_goal { (node + 2).min(map.trail.last()) } else { node.saturating_sub(2) };
        let offset = map.trail.point(next) - at;
        let has_strayed =
            (self.is_towards_goal || next != node) && !Heading::from(self.direction).is_within(32, offset);
        Direction::nearest(offset).filter(|_| has_strayed)
    }
}

/// How many studs a walk stays on the trail. If it starts on the verge, the verge counts too.
pub fn room_ahead(map: &Map, at: Point, direction: Direction) -> i64 {
    let terrain = &map.terrain;
    let is_on_verge = !terrain.ground(at.tile()).is_trail();
    let will_do = |tile: Tile| {
        terrain.ground(tile).is_trail() || is_on_verge && terrain.is_walkable(tile) && terrain.is_by_trail(tile)
    };
    (1..=LOOK_AHEAD).take_while(|&studs| will_do((at + direction.stride(Studs::whole(studs))).tile())).count() as i64
}

fn leads_to_goal(map: &Map, at: Point, direction: Direction) -> bool {
    (1..=2 * MARGIN)
        .any(|studs| map.terrain.ground((at + direction.stride(Studs::whole(studs))).tile()) == Ground::Goal)
}

fn node_near(map: &Map, at: Point) -> Option<usize> {
    let node = map.trail.nearest(at.tile());
    (map.trail.nodes()[node].steps_to(at.tile()) <= NEAR_NODES).then_some(node)
}

/// The way that the trail runs here, towards the goal.
fn trail_direction(map: &Map, at: Point) -> Option<Point> {
    let node = node_near(map, at)?;
    Some(map.trail.point(node + 3) - map.trail.point(node.saturating_sub(1))).filter(|&run| run != Point::ZERO)
}

/// Whether the trail is long this way, and narrow across it.
fn is_along_a_branch(map: &Map, at: Point, direction: Direction) -> bool {
    let [ahead, left, right] = [0, -2, 2].map(|eighths| room_ahead(map, at, direction.turned(eighths)));
    map.terrain.ground(at.tile()).is_trail() && ahead >= 2 * MARGIN && left + right < 2 * MARGIN
}
