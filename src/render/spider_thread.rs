//! How each point of a creature's thread looks.

use crate::client::{Sighting, View};
use crate::common::ThreadState;
use crate::grid::{Point, Studs, Ticks};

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

/// Points along the thread, `gap` apart, on ground that the player has seen.
pub fn thread_points(
    view: &View,
    maker: &Sighting,
    tension: ThreadState,
    gap: Studs,
    flicker: bool,
) -> Vec<(Point, ThreadLook)> {
    let Some(thread) = view.thread_of(maker) else { return Vec::new() };
    let age = view.now() - maker.creature.since;
    let heart = thread.nearest(view.at());
    let burnt = Studs(Studs::TILE.0 / 2 + EMBER_SPEED * i64::from(age.min(Ticks::seconds(2)).0));
    let run = if flicker { GLINT_SPEED * i64::from(view.now().0) } else { 0 };
    let silk = |at: Point| match tension {
        ThreadState::Shaking if maker.is_seen() => Some(ThreadLook::Taut),
        ThreadState::Shaking => None,
        _ if !maker.is_seen() || !view.can_make_out(at.tile()) => {
            view.ground_at(at.tile()).map(|_| ThreadLook::Remembered)
        }
        ThreadState::Burning if at.is_within(burnt, heart) => Some(ThreadLook::Ember),
        _ if (thread.0.distance(at).0 - run).rem_euclid(GLINT_GAP) < Studs::TILE.0 / 2 => Some(ThreadLook::Glint),
        _ => Some(ThreadLook::Plain),
    };
    thread.points(gap).filter_map(|at| Some((at, silk(at)?))).collect()
}
