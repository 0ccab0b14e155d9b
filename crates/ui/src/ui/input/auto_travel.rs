//! Travel and waiting in turn mode: turns pass by themselves until something interrupts.

use woodlands_core::grid::{Direction, PathSearch, Point, Rect, Studs, Ticks};
use woodlands_game::client::View;

use super::interrupts::{Interrupts, StopReason, reason_to_refuse};
use super::trail_heading::TrailHeading;

/// The longest that one press waits.
const MAX_WAIT: Ticks = Ticks::seconds(10);
/// Travel that makes no progress for this long is blocked.
const STUCK_TIMEOUT: Ticks = Ticks(10);
/// How far to search for a way back to the trail, in tiles.
const SEARCH_RADIUS: i32 = 24;
/// Further than this from the path nodes, in tiles, travel first returns to them.
const MAX_NODE_DISTANCE: u32 = 2;

#[derive(Clone, Copy, Debug)]
enum Activity {
    Travel {
        trail_heading: Option<TrailHeading>,
        /// The last position that was progress, and when it was reached.
        progress: (Point, Ticks),
    },
    Wait {
        until: Ticks,
    },
}

#[derive(Clone, Debug, Default)]
pub struct AutoTravel {
    interrupts: Interrupts,
    activity: Option<Activity>,
    /// Why the last one ended, until the next key.
    stop_reason: Option<StopReason>,
}

impl AutoTravel {
    /// Starts to travel, and returns the first step.
    pub fn travel(&mut self, view: &View) -> Option<Direction> {
        self.begin(Activity::Travel { trail_heading: None, progress: (view.at(), view.now()) }, view)
    }

    pub fn wait(&mut self, view: &View) {
        self.begin(Activity::Wait { until: view.now() + MAX_WAIT }, view);
    }

    fn begin(&mut self, activity: Activity, view: &View) -> Option<Direction> {
        // What is already visible when the key is pressed must not interrupt.
        self.interrupts.check(view, false);
        self.activity = Some(activity);
        self.stop_reason = None;
        self.advance(view)
    }

    pub fn cancel(&mut self) {
        self.activity = None;
        self.stop_reason = None;
    }

    pub fn is_active(&self) -> bool {
        self.activity.is_some()
    }

    pub fn stop_reason(&self) -> Option<StopReason> {
        self.stop_reason
    }

    /// Call after every tick in turn mode. Returns the next step, if travel continues.
    pub fn tick(&mut self, view: &View) -> Option<Direction> {
        let interrupt = self.interrupts.check(view, matches!(self.activity, Some(Activity::Wait { .. })));
        match interrupt.filter(|_| self.is_active()) {
            Some(reason) => self.end(reason),
            None => self.advance(view),
        }
    }

    fn end(&mut self, reason: StopReason) -> Option<Direction> {
        self.activity = None;
        self.stop_reason = Some(reason);
        None
    }

    fn advance(&mut self, view: &View) -> Option<Direction> {
        match self.activity.as_mut()? {
            Activity::Wait { until } if view.now() >= *until => self.end(StopReason::NothingHappened),
            Activity::Wait { .. } => None,
            Activity::Travel { trail_heading, progress } => {
                if !view.at().is_within(Studs::whole(1), progress.0) {
                    *progress = (view.at(), view.now());
                }
                let is_stuck = view.now() > progress.1 + STUCK_TIMEOUT;
                let Some(step) = next_step(view, trail_heading).filter(|_| !is_stuck) else {
                    return self.end(StopReason::NoWayOn);
                };
                reason_to_refuse(view, step).map_or(Some(step), |reason| self.end(reason))
            }
        }
    }
}

/// The next step to the goal: along the trail, or back to it.
fn next_step(view: &View, trail_heading: &mut Option<TrailHeading>) -> Option<Direction> {
    let map = view.map();
    let at = view.at();
    let footprint = map.trail.nodes()[map.trail.nearest(at.tile())];
    if !map.terrain.ground(at.tile()).is_trail() || footprint.steps_to(at.tile()) > MAX_NODE_DISTANCE {
        *trail_heading = None;
        return step_back_to_trail(view);
    }
    *trail_heading = trail_heading
        .map(|trail_heading| trail_heading.corrected(map, at))
        .or_else(|| TrailHeading::towards_goal(map, at));
    trail_heading.map(|trail_heading| trail_heading.direction)
}

/// The first step of the shortest walk to a path node ahead, over ground that is known or beside the trail.
fn step_back_to_trail(view: &View) -> Option<Direction> {
    let map = view.map();
    let here = view.at().tile();
    let ahead = &map.trail.nodes()[(map.trail.nearest(here) + 2).min(map.trail.last())..];
    let ahead = &ahead[..ahead.len().min(4)];
    let is_known = |tile| view.ground_at(tile).is_some() || map.terrain.is_by_trail(tile);
    let mut search = PathSearch::new(Rect::around(here, SEARCH_RADIUS), here);
    let step = |from, to| map.terrain.step(from, to).filter(|_| is_known(to));
    let footprint = search.find(step, |tile| tile != here && ahead.contains(&tile))?;
    let next = *search.path_to(footprint).get(1)?;
    Direction::from_offset(next.col - here.col, next.row - here.row)
}
