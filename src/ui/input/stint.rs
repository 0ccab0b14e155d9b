//! Travel and waiting in turn mode: turns pass by themselves until something interrupts.

use super::sentry::{Halt, Sentry, objection};
use super::tack::Tack;
use crate::client::View;
use crate::grid::{Direction, Point, Rect, Search, Studs, Ticks};

/// The longest that one press waits.
const LONGEST_WAIT: Ticks = Ticks::seconds(10);
/// Travel that makes no progress for this long is blocked.
const PATIENCE: Ticks = Ticks(10);
/// How far to search for a way back to the trail, in tiles.
const WAY_BACK: i32 = 24;
/// Further than this from the path nodes, in tiles, travel first returns to them.
const BY_FOOTPRINTS: u32 = 2;

#[derive(Clone, Copy, Debug)]
enum Stint {
    Travel {
        tack: Option<Tack>,
        /// The last position that was progress, and when it was reached.
        progress: (Point, Ticks),
    },
    Wait {
        until: Ticks,
    },
}

#[derive(Clone, Debug, Default)]
pub struct Stints {
    sentry: Sentry,
    under_way: Option<Stint>,
    /// Why the last one ended, until the next key.
    halt: Option<Halt>,
}

impl Stints {
    /// Starts to travel, and returns the first step.
    pub fn travel(&mut self, view: &View) -> Option<Direction> {
        self.begin(Stint::Travel { tack: None, progress: (view.at(), view.now()) }, view)
    }

    pub fn wait(&mut self, view: &View) {
        self.begin(Stint::Wait { until: view.now() + LONGEST_WAIT }, view);
    }

    fn begin(&mut self, stint: Stint, view: &View) -> Option<Direction> {
        // What is already visible when the key is pressed must not interrupt.
        self.sentry.look(view, false);
        (self.under_way, self.halt) = (Some(stint), None);
        self.go_on(view)
    }

    pub fn cancel(&mut self) {
        (self.under_way, self.halt) = (None, None);
    }

    pub fn is_under_way(&self) -> bool {
        self.under_way.is_some()
    }

    pub fn halt(&self) -> Option<Halt> {
        self.halt
    }

    /// Call after every tick in turn mode. Returns the next step, if travel continues.
    pub fn tick(&mut self, view: &View) -> Option<Direction> {
        let news = self.sentry.look(view, matches!(self.under_way, Some(Stint::Wait { .. })));
        match news.filter(|_| self.is_under_way()) {
            Some(halt) => self.end(halt),
            None => self.go_on(view),
        }
    }

    fn end(&mut self, halt: Halt) -> Option<Direction> {
        (self.under_way, self.halt) = (None, Some(halt));
        None
    }

    fn go_on(&mut self, view: &View) -> Option<Direction> {
        match self.under_way.as_mut()? {
            Stint::Wait { until } if view.now() >= *until => self.end(Halt::NothingStirs),
            Stint::Wait { .. } => None,
            Stint::Travel { tack, progress } => {
                if !view.at().is_within(Studs::whole(1), progress.0) {
                    *progress = (view.at(), view.now());
                }
                let is_stuck = view.now() > progress.1 + PATIENCE;
                let Some(step) = onward(view, tack).filter(|_| !is_stuck) else { return self.end(Halt::NoWayOn) };
                objection(view, step).map_or(Some(step), |halt| self.end(halt))
            }
        }
    }
}

/// The next step to the goal: along the trail, or back to it.
fn onward(view: &View, tack: &mut Option<Tack>) -> Option<Direction> {
    let (map, at) = (view.map(), view.at());
    let footprint = map.trail.nodes()[map.trail.nearest(at.tile())];
    if !map.terrain.ground(at.tile()).is_trail() || footprint.steps_to(at.tile()) > BY_FOOTPRINTS {
        *tack = None;
        return way_back(view);
    }
    *tack = tack.map(|tack| tack.corrected(map, at)).or_else(|| Tack::onward(map, at));
    tack.map(|tack| tack.direction)
}

/// The first step of the shortest walk to a path node ahead, over ground that is known or beside the trail.
fn way_back(view: &View) -> Option<Direction> {
    let (map, here) = (view.map(), view.at().tile());
    let ahead = &map.trail.nodes()[(map.trail.nearest(here) + 2).min(map.trail.last())..];
    let ahead = &ahead[..ahead.len().min(4)];
    let is_known = |tile| view.ground_at(tile).is_some() || map.terrain.is_by_trail(tile);
    let mut search = Search::new(Rect::around(here, WAY_BACK), here);
    let step = |from, to| map.terrain.step(from, to).filter(|_| is_known(to));
    let footprint = search.find(step, |tile| tile != here && ahead.contains(&tile))?;
    let next = *search.way_to(footprint).get(1)?;
    Direction::from_offset(next.col - here.col, next.row - here.row)
}
