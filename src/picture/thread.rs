//! How each point of a creature's thread looks.

use crate::client::{Sighting, View};
use crate::grid::{Point, Studs, Ticks};
use crate::rules::Tension;

/// The speed of a glint along a thread, the gap between glints, and the speed of embers. Speeds are per tick.
const GLINT_SPEED: i64 = Studs::TILE.0 / 10;
const GLINT_GAP: i64 = Studs::whole(9).0;
const EMBER_SPEED: i64 = Studs::TILE.0 / 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Silk {
    Remembered,
    Plain,
    Glint,
    Ember,
    /// It has hold of something.
    Taut,
}

/// Points along the thread, `gap` apart, on ground that the player has seen.
pub fn strand(view: &View, maker: &Sighting, tension: Tension, gap: Studs, flicker: bool) -> Vec<(Point, Silk)> {
    let Some(thread) = view.thread_of(maker) else { return Vec::new() };
    let (age, heart) = (view.now() - maker.creature.since, thread.nearest(view.at()));
    let burnt = Studs(Studs::TILE.0 / 2 + EMBER_SPEED * i64::from(age.min(Ticks::seconds(2)).0));
    let run = if flicker { GLINT_SPEED * i64::from(view.now().0) } else { 0 };
    let silk = |at: Point| match tension {
        Tension::Shaking if maker.is_seen() => Some(Silk::Taut),
        Tension::Shaking => None,
        _ if !maker.is_seen() || !view.makes_out(at.tile()) => view.ground_at(at.tile()).map(|_| Silk::Remembered),
        Tension::Burning if at.is_within(burnt, heart) => Some(Silk::Ember),
        _ if (thread.0.distance(at).0 - run).rem_euclid(GLINT_GAP) < Studs::TILE.0 / 2 => Some(Silk::Glint),
        _ => Some(Silk::Plain),
    };
    thread.points(gap).filter_map(|at| Some((at, silk(at)?))).collect()
}
