//! Counter to the Listener: keep away or creep past, and never run within its hearing.

use crate::bots::counter::{Counter, Hazard, MARGIN, Tread};
use crate::bots::route::{Route, Tolls};
use crate::bots::urge::Urge;
use crate::client::{Sighting, View};
use crate::grid::{Direction, Studs};
use crate::rules::EnemyState::*;
use crate::rules::{Dial, Footfall};

static TOUCH: Dial<Studs> = Dial::named("listener.touch");

/// The bot slows down this far outside its hearing, because turning round takes a moment.
const IN_GOOD_TIME: Studs = Studs::whole(4);

/// The bot backs away from one this near that has heard a noise, whoever made it.
const TOO_NEAR: Studs = Studs::whole(18);

pub const COUNTER: Counter =
    Counter { hazard, tread, tackle: back_away, warn: |it| it.state() == Idle, ..Counter::NONE };

fn hazard(listener: &Sighting, view: &View) -> Hazard {
    // Among dry leaves even a backward step is heard a little way.
    let touch = view.tuning().get(&TOUCH).max(view.earshot(Footfall::Creep));
    match listener.state() {
        Spent => None,
        Harking | Rushing => Some((touch + MARGIN + MARGIN, 90)),
        _ => Some((touch + MARGIN, 90)),
    }
}

/// Its target is unknown, but a step straight away from it leaves both its path and the bot's own last noise.
fn back_away(listener: &Sighting, view: &View, route: &mut Route, tolls: &Tolls) -> Option<Urge> {
    let (gap, stance) = (listener.at().distance(view.at()), view.me().stance);
    if !matches!(listener.state(), Harking | Rushing) || gap > TOO_NEAR || stance.safe || stance.airborne {
        return None;
    }
    let is_clear = |at| !listener.at().is_within(gap + IN_GOOD_TIME, at) && tolls.of_circles(at) == 0;
    let goal = Route::nearest(view, tolls, 4, |tile| is_clear(tile.centre())).filter(|_| !stance.hiding);
    Some(Urge::walk(goal.and_then(|goal| route.towards(view, goal, tolls))))
}

fn tread(listener: &Sighting, view: &View, _: Option<Direction>) -> Option<Tread> {
    let would_hear = |step| listener.at().is_within(view.earshot(step) + IN_GOOD_TIME, view.at());
    match listener.state() {
        Spent | Cooldown => None,
        Harking | Rushing if listener.at().is_within(TOO_NEAR, view.at()) => Some(Tread::Creep),
        _ if would_hear(view.walking_footfall()) => Some(Tread::Creep),
        _ => would_hear(Footfall::Sprint).then_some(Tread::Walk),
    }
}
