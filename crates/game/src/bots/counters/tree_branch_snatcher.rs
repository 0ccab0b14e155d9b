//! Counter to the snatcher: step out from under it once it stirs, so that it misses.

use woodlands_core::common::EnemyState::*;
use woodlands_core::common::TuningKey;
use woodlands_core::grid::Studs;

use crate::bots::counter::{Counter, DEADLY, Hazard};
use crate::bots::known_snares::KnownSnares;
use crate::client::{Sighting, View};

static REACH: TuningKey<Studs> = TuningKey::named("snatcher.reach");

pub const COUNTER: Counter = Counter { hazard, warn: |it| it.state() == Idle, ..Counter::NONE };

fn hazard(snatcher: &Sighting, view: &View, _: &KnownSnares) -> Hazard {
    let is_coming = snatcher.is_seen() && matches!(snatcher.state(), Charging | Dropping);
    is_coming.then(|| (view.number(&snatcher.creature, &REACH), DEADLY))
}
