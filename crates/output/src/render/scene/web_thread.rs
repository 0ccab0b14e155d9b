//! A creature's thread in a scene, and how each point of it looks.

use woodlands_core::common::ThreadState;
use woodlands_core::grid::{Point, Segment, Studs, Ticks};
use woodlands_game::client::{Sighting, View};

use super::ground::GroundLayer;

/// The speed of a glint along a thread, the gap between glints, and the speed of embers. Speeds are per tick.
const GLINT_SPEED: i64 = Studs::TILE.0 / 10;
const GLINT_GAP: i64 = Studs::whole(9).0;
const EMBER_SPEED: i64 = Studs::TILE.0 / 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ThreadLook {
    Remembered,
    Plain,
    Glint,
    Ember,
    /// It has hold of something.
    Taut,
}

pub struct ThreadFigure {
    pub line: Segment,
    state: ThreadState,
    is_seen: bool,
    /// Where a burning thread caught fire, and how far the embers have spread.
    burn_centre: Point,
    burn_radius: Studs,
    /// How far the glints have run.
    glint_offset: i64,
}

impl ThreadFigure {
    pub(super) fn of(owner: &Sighting, state: ThreadState, view: &View, flicker: bool) -> Option<Self> {
        let line = view.thread_of(owner)?;
        let burn_time = (view.now() - owner.creature.since).min(Ticks::seconds(2));
        Some(Self {
            state,
            is_seen: owner.is_seen(),
            burn_centre: line.nearest(view.at()),
            burn_radius: Studs(Studs::TILE.0 / 2 + EMBER_SPEED * i64::from(burn_time.0)),
            glint_offset: if flicker { GLINT_SPEED * i64::from(view.now().0) } else { 0 },
            line,
        })
    }

    /// The points that show, `gap` apart.
    pub fn points(&self, gap: Studs, ground: &GroundLayer) -> Vec<(Point, ThreadLook)> {
        self.line.points(gap).filter_map(|at| Some((at, self.look(at, ground)?))).collect()
    }

    fn look(&self, at: Point, ground: &GroundLayer) -> Option<ThreadLook> {
        if self.state == ThreadState::Shaking {
            return self.is_seen.then_some(ThreadLook::Taut);
        }
        if !self.is_seen || !ground.can_make_out(at.tile()) {
            return ground.is_known(at.tile()).then_some(ThreadLook::Remembered);
        }
        if self.state == ThreadState::Burning && at.is_within(self.burn_radius, self.burn_centre) {
            return Some(ThreadLook::Ember);
        }
        let past_glint = (self.line.0.distance(at).0 - self.glint_offset).rem_euclid(GLINT_GAP);
        Some(if past_glint < Studs::TILE.0 / 2 { ThreadLook::Glint } else { ThreadLook::Plain })
    }
}
