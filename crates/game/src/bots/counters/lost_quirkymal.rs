//! Counter to the mimic: back away from a Quirkymal that unmasks. Helping a real one is a detour.

use woodlands_core::common::{EnemyState, TuningKey};
use woodlands_core::grid::Studs;

use crate::bots::counter::{Counter, DEADLY, Hazard};
use crate::bots::known_snares::KnownSnares;
use crate::client::{Sighting, View};

static REACH: TuningKey<Studs> = TuningKey::named("mimic.reach");

pub const COUNTER: Counter = Counter { hazard, ..Counter::NONE };

fn hazard(mimic: &Sighting, view: &View, _: &KnownSnares) -> Hazard {
    (mimic.is_seen() && mimic.state() == EnemyState::Revealing).then(|| (view.number(&mimic.creature, &REACH), DEADLY))
}
