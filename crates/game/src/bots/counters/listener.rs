//! Counter to the Listener: keep away or creep past, and never run within its hearing.

use woodlands_core::common::EnemyState::*;
use woodlands_core::common::{Footstep, TuningKey};
use woodlands_core::grid::{Direction, Studs};

use crate::bots::counter::{BotPace, Counter, Hazard, MARGIN};
use crate::bots::intent::BotIntent;
use crate::bots::known_snares::KnownSnares;
use crate::bots::pathfinding::{PathFollower, TileCosts};
use crate::client::{Sighting, View};

static TOUCH: TuningKey<Studs> = TuningKey::named("listener.touch");

/// The bot slows down this far outside its hearing, because turning round takes a moment.
const HEARING_MARGIN: Studs = Studs::whole(4);

/// The bot backs away from one this near that has heard a noise, whoever made it.
const TOO_NEAR: Studs = Studs::whole(18);

pub const COUNTER: Counter =
    Counter { hazard, pace, take_priority: back_away, warn: |it| it.state() == Idle, ..Counter::NONE };

fn hazard(listener: &Sighting, view: &View, _: &KnownSnares) -> Hazard {
    // Among dry leaves even a backward step is heard a little way.
    let touch = view.number(&listener.creature, &TOUCH).max(view.steering().earshot(Footstep::Creep));
    match listener.state() {
        Spent => None,
        Harking | Rushing => Some((touch + MARGIN + MARGIN, 90)),
        _ => Some((touch + MARGIN, 90)),
    }
}

/// Its target is unknown, but a step straight away from it leaves both its path and the bot's own last noise.
fn back_away(
    listener: &Sighting,
    view: &View,
    _: &KnownSnares,
    route: &mut PathFollower,
    costs: &TileCosts,
) -> Option<BotIntent> {
    let gap = listener.at().distance(view.at());
    let stance = view.me().stance;
    if !matches!(listener.state(), Harking | Rushing) || gap > TOO_NEAR || stance.safe || stance.airborne {
        return None;
    }
    let is_clear = |at| !listener.at().is_within(gap + HEARING_MARGIN, at) && costs.hazard_cost(at) == 0;
    let goal = PathFollower::nearest(view, costs, 4, |tile| is_clear(tile.centre())).filter(|_| !stance.hiding);
    Some(BotIntent::walk(goal.and_then(|goal| route.towards(view, goal, costs))))
}

fn pace(listener: &Sighting, view: &View, _: Option<Direction>) -> Option<BotPace> {
    let would_hear = |step| listener.at().is_within(view.steering().earshot(step) + HEARING_MARGIN, view.at());
    match listener.state() {
        Spent | Cooldown => None,
        Harking | Rushing if listener.at().is_within(TOO_NEAR, view.at()) => Some(BotPace::Creep),
        _ if would_hear(view.steering().walking_footfall()) => Some(BotPace::Creep),
        _ => would_hear(Footstep::Sprint).then_some(BotPace::Walk),
    }
}
