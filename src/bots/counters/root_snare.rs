//! Counter to the root snare: walk round cracked earth, or jump over it.

use crate::bots::counter::{Counter, Hazard, MARGIN};
use crate::bots::urge::Urge;
use crate::client::{Sighting, View};
use crate::grid::{Point, Studs};
use crate::protocol::Action;
use crate::rules::Dial;

static TRIGGER: Dial<Studs> = Dial::named("snare.trigger");

pub const COUNTER: Counter = Counter { hazard, warn: Sighting::is_cracked_earth, amend: jump, ..Counter::NONE };

fn hazard(snare: &Sighting, view: &View) -> Hazard {
    snare.is_cracked_earth().then(|| (view.tuning().get(&TRIGGER), 12))
}

fn jump(snare: &Sighting, view: &View, urge: &mut Urge) {
    let (at, me, reach) = (view.at(), view.me(), view.tuning().get(&TRIGGER) + Studs(300));
    let is_over = |at: Point| snare.is_cracked_earth() && snare.at().is_within(reach, at);
    let step = |halves: i64| Some(at + urge.walk?.stride(Studs(MARGIN.0 * halves * 3 / 4)));
    if me.stance.airborne && is_over(at) {
        (urge.walk, urge.sprint) = (urge.walk.or(me.intent.walk), true);
    } else if !me.stance.airborne && [1, 2].into_iter().filter_map(step).any(is_over) {
        // It stands still until the jump starts, which may be some ticks after the last landing.
        (urge.deed, urge.walk) = (urge.deed.or(Some(Action::Jump)), None);
    }
}
