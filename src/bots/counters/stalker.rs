//! Look away from a Stalker, and keep out of its arms.

use crate::bots::counter::{Counter, MARGIN};
use crate::client::{Sighting, View};
use crate::grid::Studs;
use crate::rules::{Dial, EnemyState};

static REACH: Dial<Studs> = Dial::named("stalker.reach");
static TOUCH: Dial<Studs> = Dial::named("stalker.touch");

pub const COUNTER: Counter = Counter {
    hazard: |_, view| Some((view.tuning().get(&TOUCH) + MARGIN, 60)),
    look_away: Some(look_away),
    warn: |it| it.state() != EnemyState::Cooldown,
    ..Counter::NONE
};

fn look_away(stalker: &Sighting, view: &View) -> Option<Studs> {
    let can_reach_in = stalker.state() != EnemyState::Cooldown && !view.me().traits.ward;
    can_reach_in.then(|| view.tuning().get(&REACH) + Studs::whole(3))
}
