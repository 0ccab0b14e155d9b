//! Counter to the giggling bush: get out of its reach before the giggle ends.

use woodlands_core::common::EnemyState::*;
use woodlands_core::common::{Ground, TuningKey};
use woodlands_core::grid::{Studs, Ticks, Tile};

use crate::bots::counter::{Counter, DEADLY, Hazard};
use crate::bots::known_snares::KnownSnares;
use crate::client::{Howl, Sighting, View};

static WAKE: TuningKey<Studs> = TuningKey::named("bush.wake");
static GIGGLE: TuningKey<Ticks> = TuningKey::named("bush.giggle");
static REACH: TuningKey<Studs> = TuningKey::named("bush.reach");

pub const COUNTER: Counter = Counter { hazard, ..Counter::NONE };

fn hazard(bush: &Sighting, view: &View, _: &KnownSnares) -> Hazard {
    let is_late = || view.now() + Ticks(45) >= bush.creature.since + view.number(&bush.creature, &GIGGLE);
    let may_bite = bush.state() == Attacking || bush.state() == Giggling && is_late();
    (bush.is_seen() && may_bite).then(|| (view.number(&bush.creature, &REACH), DEADLY))
}

/// Any bush may start to giggle, so the bot enters one to hide only at the last moment.
pub fn waits_beside(view: &View, refuge: Tile, howl: Howl) -> bool {
    let is_time = howl.is_charging && howl.distance < Studs::whole(60);
    let is_beside = refuge.centre().is_within(view.tuning().get(&WAKE) + Studs::whole(3), view.at());
    view.ground_at(refuge) == Some(Ground::Bush) && is_beside && !is_time
}
