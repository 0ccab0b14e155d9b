//! Decides whether a walk follows the trail. If it does, it keeps to the trail until a walking key is pressed again.

use super::tack::{Tack, room_ahead};
use super::walking::{Push, Walk};
use crate::client::View;
use crate::grid::{Direction, Heading, Point, Studs};

/// The largest angle, in degrees, between a key and the trail that it follows. Levels run from west to east, so
/// those keys get the most. Players dodge with diagonals, so a diagonal follows only if it is the nearest key.
const LEEWAY_EAST_WEST: i32 = 50;
const LEEWAY_NORTH_SOUTH: i32 = 35;
const LEEWAY_LEAST: i32 = 23;
/// A walk that began across the trail starts to follow it when this many studs of trail lie straight ahead.
const PLAINLY_ALONG: i64 = 10;
/// How far away, in tiles, an item or a refuge can be and still count as the target of a walk.
const IN_REACH: i32 = 10;

#[derive(Clone, Copy, Debug, Default)]
pub struct Following {
    /// The last press that was classified, and the result.
    judged: Option<(Push, Meaning)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Meaning {
    Along(Tack),
    Across,
    /// Off the path. The walk may meet the trail again.
    Astray,
}

impl Following {
    /// The direction in which the walk goes now.
    pub fn direction(self, walk: Walk) -> Direction {
        if let Some(Meaning::Along(tack)) = self.meaning(walk) { tack.direction } else { walk.direction }
    }

    /// Makes a walk follow the trail, whatever its key.
    pub fn set(&mut self, walk: Walk, tack: Tack) {
        self.judged = Some((walk.push, Meaning::Along(tack)));
    }

    /// Call after each tick. The first tile of a press always goes in the key's direction. So does the rest,
    /// unless `may_follow` is set.
    pub fn tick(&mut self, walk: Walk, view: &View, may_follow: bool) {
        let (map, at, meaning) = (view.map(), view.at(), self.meaning(walk));
        if meaning.is_none() && (walk.is_first_step() || !may_follow) || view.is_held() {
            return;
        }
        let is_on_trail = map.terrain.ground(at.tile()).is_trail();
        let along = || {
            let tack = Tack::along(map, at, walk.direction, leeway(walk.direction, is_on_trail));
            tack.filter(|_| !makes_for_something(view, walk.direction)).map(|it| Meaning::Along(it.corrected(map, at)))
        };
        let meaning = match meaning {
            _ if !map.terrain.is_by_trail(at.tile()) => Meaning::Astray,
            Some(Meaning::Along(tack))
                if tack.direction == walk.direction && makes_for_refuge(view, tack.direction) =>
            {
                Meaning::Along(tack)
            }
            Some(Meaning::Along(tack)) => Meaning::Along(tack.corrected(map, at)),
            None => along().unwrap_or(Meaning::Across),
            Some(Meaning::Astray) if is_on_trail => along().unwrap_or(Meaning::Astray),
            Some(Meaning::Across) if is_on_trail && room_ahead(map, at, walk.direction) >= PLAINLY_ALONG => {
                along().unwrap_or(Meaning::Across)
            }
            Some(unchanged) => unchanged,
        };
        self.judged = Some((walk.push, meaning));
    }

    fn meaning(self, walk: Walk) -> Option<Meaning> {
        self.judged.filter(|&(push, _)| push == walk.push).map(|(_, meaning)| meaning)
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
fn makes_for_something(view: &View, direction: Direction) -> bool {
    let items = view.items(IN_REACH).map(|(tile, _)| tile.centre());
    let mut things = items.chain(view.cries().map(|(at, _)| at));
    makes_for_refuge(view, direction) || things.any(|at| is_straight_ahead(view, direction, at))
}

fn makes_for_refuge(view: &View, direction: Direction) -> bool {
    let refuge = view.howl().and(view.way_to_refuge().last());
    refuge.is_some_and(|tile| is_straight_ahead(view, direction, tile.centre()))
}

fn is_straight_ahead(view: &View, direction: Direction, thing: Point) -> bool {
    let distance = view.at().distance(thing);
    let passes_by = (view.at() + direction.stride(distance)).is_within(Studs::whole(3), thing);
    passes_by && distance.tiles() <= IN_REACH && Heading::from(direction).is_within(45, thing - view.at())
}
