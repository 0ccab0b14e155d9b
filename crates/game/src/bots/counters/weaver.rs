//! Counter to the Weaver: stop before a thread that crosses the way, and burn it.

use woodlands_core::common::EnemyState::*;
use woodlands_core::common::TuningKey;
use woodlands_core::grid::{Heading, Segment, Studs};

use crate::bots::counter::{Counter, MARGIN};
use crate::bots::intent::BotIntent;
use crate::client::{Sighting, View};

static BURN_REACH: TuningKey<Studs> = TuningKey::named("weaver.burn_reach");

pub const COUNTER: Counter = Counter { warn: |it| it.state() == Idle, adjust: burn, ..Counter::NONE };

fn whole_thread(weaver: &Sighting, view: &View) -> Option<Segment> {
    view.thread_of(weaver).filter(|_| weaver.state() != Descending)
}

fn burn(weaver: &Sighting, view: &View, intent: &mut BotIntent) {
    let (Some(thread), Some(walk), at) = (whole_thread(weaver, view), intent.walk, view.at()) else { return };
    let nearest = thread.nearest(at);
    // Tall grass or a trunk may hide the thread until the bot almost touches it.
    let ahead = if view.steering().could_light(nearest.tile()) {
        view.number(&weaver.creature, &BURN_REACH) - Studs::TILE
    } else {
        MARGIN
    };
    let is_closer = |step| thread.nearest(step).distance_squared(step) < nearest.distance_squared(at);
    let mut steps = Segment(at, at + walk.stride(ahead)).points(MARGIN);
    if steps.any(|step| thread.is_within(MARGIN, step) && is_closer(step)) {
        *intent = BotIntent { look: Heading::of(nearest - at), ..BotIntent::default() };
    }
}
