//! Decides whether a walk follows the trail. If it does, it keeps to the trail until a walking key is pressed again.

use woodlands_core::grid::{Direction, Heading, Point, Studs};
use woodlands_core::level::PropKind;
use woodlands_game::client::{KnownProp, View};

use super::trail_heading::{TrailHeading, room_ahead};
use super::walking::{PressId, Walk};

/// The largest angle, in degrees, between a key and the trail that it follows. Levels run from west to east, so
/// those keys get the most. Players dodge with diagonals, so a diagonal follows only if it is the nearest key.
const LEEWAY_EAST_WEST: i32 = 50;
const LEEWAY_NORTH_SOUTH: i32 = 35;
const LEEWAY_LEAST: i32 = 23;
/// A walk that began across the trail starts to follow it when this many studs of trail lie straight ahead.
const MIN_TRAIL_AHEAD: i64 = 10;
/// How far away, in tiles, an item or a refuge can be and still count as the target of a walk.
const TARGET_RANGE: i32 = 10;

#[derive(Clone, Copy, Debug, Default)]
pub struct TrailFollowing {
    /// The last press that was classified, and the result.
    classified: Option<(PressId, WalkMode)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum WalkMode {
    Along(TrailHeading),
    Across,
    /// Off the path. The walk may meet the trail again.
    OffTrail,
}

impl TrailFollowing {
    /// The direction in which the walk goes now.
    pub fn direction(self, walk: Walk) -> Direction {
        if let Some(WalkMode::Along(trail_heading)) = self.mode(walk) {
            trail_heading.direction
        } else {
            walk.direction
        }
    }

    /// Makes a walk follow the trail, whatever its key.
    pub fn set(&mut self, walk: Walk, trail_heading: TrailHeading) {
        self.classified = Some((walk.press_id, WalkMode::Along(trail_heading)));
    }

    /// Call after each tick. The first tile of a press always goes in the key's direction. So does the rest,
    /// unless `may_follow` is set.
    pub fn tick(&mut self, walk: Walk, view: &View, may_follow: bool) {
        let map = view.map();
        let at = view.at();
        let mode = self.mode(walk);
        if mode.is_none() && (walk.is_first_step() || !may_follow) || view.is_held() {
            return;
        }
        let is_on_trail = map.terrain.ground(at.tile()).is_trail();
        let along = || {
            let trail_heading = TrailHeading::along(map, at, walk.direction, leeway(walk.direction, is_on_trail));
            trail_heading
                .filter(|_| !heads_for_target(view, walk.direction))
                .map(|it| WalkMode::Along(it.corrected(map, at)))
        };
        let mode = match mode {
            _ if !map.terrain.is_by_trail(at.tile()) => WalkMode::OffTrail,
            Some(WalkMode::Along(trail_heading))
                if trail_heading.direction == walk.direction && heads_for_refuge(view, trail_heading.direction) =>
            {
                WalkMode::Along(trail_heading)
            }
            Some(WalkMode::Along(trail_heading)) => WalkMode::Along(trail_heading.corrected(map, at)),
            None => along().unwrap_or(WalkMode::Across),
            Some(WalkMode::OffTrail) if is_on_trail => along().unwrap_or(WalkMode::OffTrail),
            Some(WalkMode::Across) if is_on_trail && room_ahead(map, at, walk.direction) >= MIN_TRAIL_AHEAD => {
                along().unwrap_or(WalkMode::Across)
            }
            Some(unchanged) => unchanged,
        };
        self.classified = Some((walk.press_id, mode));
    }

    fn mode(self, walk: Walk) -> Option<WalkMode> {
        self.classified.filter(|&(press_id, _)| press_id == walk.press_id).map(|(_, mode)| mode)
    }
}

fn leeway(key: Direction, is_on_trail: bool) -> i32 {
    match key {
        Direction::E | Direction::W if is_on_trail => LEEWAY_EAST_WEST,
        Direction::N | Direction::S if is_on_trail => LEEWAY_NORTH_SOUTH,
        _ => LEEWAY_LEAST,
    }
}

/// Whether something worth leaving the trail for lies straight ahead.
fn heads_for_target(view: &View, direction: Direction) -> bool {
    let items = view.items(TARGET_RANGE).map(|(tile, _)| tile.centre());
    let is_of_use = |prop: &KnownProp| prop.kind.is_workable(prop.is_on) || prop.kind == PropKind::Plate;
    let props = view.props_near(TARGET_RANGE).into_iter().filter(is_of_use).map(|it| it.bounds.corner.centre());
    let mut things = items.chain(props).chain(view.cries().map(|(at, _)| at));
    heads_for_refuge(view, direction) || things.any(|at| is_straight_ahead(view, direction, at))
}

fn heads_for_refuge(view: &View, direction: Direction) -> bool {
    let refuge = view.howl().and(view.way_to_refuge().last());
    refuge.is_some_and(|tile| is_straight_ahead(view, direction, tile.centre()))
}

fn is_straight_ahead(view: &View, direction: Direction, thing: Point) -> bool {
    let distance = view.at().distance(thing);
    let passes_by = (view.at() + direction.stride(distance)).is_within(Studs::whole(3), thing);
    passes_by && distance.tiles() <= TARGET_RANGE && Heading::from(direction).is_within(45, thing - view.at())
}
