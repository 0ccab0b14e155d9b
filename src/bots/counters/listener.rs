//! Keep wide of a Listener, or else creep by. Never run where it could hear.

use crate::bots::counter::{Counter, Hazard, MARGIN, Tread};
use crate::client::{Sighting, View};
use crate::grid::{Direction, Studs};
use crate::rules::EnemyState::*;
use crate::rules::{Dial, Footfall};

static TOUCH: Dial<Studs> = Dial::named("listener.touch");

/// How far outside its hearing to change step, for a turn that takes a moment.
const IN_GOOD_TIME: Studs = Studs::whole(4);

pub const COUNTER: Counter = Counter { hazard, tread, warn: |it| it.state() == Idle, ..Counter::NONE };

fn hazard(listener: &Sighting, view: &View) -> Hazard {
    // Among dry leaves even a backward step is heard a little way.
    let touch = view.tuning().get(&TOUCH).max(view.earshot(Footfall::Creep));
    match listener.state() {
        Spent => None,
        Harking | Rushing => Some((touch + MARGIN + MARGIN, 90)),
        _ => Some((touch + MARGIN, 90)),
    }
}

fn tread(listener: &Sighting, view: &View, _: Option<Direction>) -> Option<Tread> {
    let would_hear = |step| listener.at().is_within(view.earshot(step) + IN_GOOD_TIME, view.at());
    match listener.state() {
        Spent | Cooldown => None,
        _ if would_hear(view.walking_footfall()) => Some(Tread::Creep),
        _ => would_hear(Footfall::Sprint).then_some(Tread::Walk),
    }
}
