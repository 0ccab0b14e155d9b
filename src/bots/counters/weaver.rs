//! Counter to the Weaver: stop before a thread that crosses the way, and burn it.

use crate::bots::counter::{Counter, MARGIN};
use crate::bots::urge::Urge;
use crate::client::{Sighting, View};
use crate::grid::{Heading, Segment, Studs};
use crate::rules::Dial;
use crate::rules::EnemyState::*;

static BURN_REACH: Dial<Studs> = Dial::named("weaver.burn_reach");

pub const COUNTER: Counter = Counter { warn: |it| it.state() == Idle, amend: burn, ..Counter::NONE };

fn whole_thread(weaver: &Sighting, view: &View) -> Option<Segment> {
    view.thread_of(weaver).filter(|_| weaver.state() != Descending)
}

fn burn(weaver: &Sighting, view: &View, urge: &mut Urge) {
    let (Some(thread), Some(walk), at) = (whole_thread(weaver, view), urge.walk, view.at()) else { return };
    let nearest = thread.nearest(at);
    // Tall grass or a trunk may hide the thread until the bot almost touches it.
    let ahead = if view.could_light(nearest.tile()) { view.tuning().get(&BURN_REACH) - Studs::TILE } else { MARGIN };
    let is_closer = |step| thread.nearest(step).distance_squared(step) < nearest.distance_squared(at);
    let mut steps = Segment(at, at + walk.stride(ahead)).points(MARGIN);
    if steps.any(|step| thread.is_within(MARGIN, step) && is_closer(step)) {
        *urge = Urge { look: Heading::of(nearest - at), ..Urge::default() };
    }
}
