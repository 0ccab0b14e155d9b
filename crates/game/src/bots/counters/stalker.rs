//! Counter to the Stalker: look away, or close a lantern that shines all round, and stay out of its reach.

use woodlands_core::common::{EnemyState, TuningKey};
use woodlands_core::grid::Studs;

use crate::bots::counter::{Counter, LightNeed, MARGIN};
use crate::client::{Sighting, View};

static REACH: TuningKey<Studs> = TuningKey::named("stalker.reach");
static TOUCH: TuningKey<Studs> = TuningKey::named("stalker.touch");

pub const COUNTER: Counter = Counter {
    hazard: |stalker, view, _| Some((view.number(&stalker.creature, &TOUCH) + MARGIN, 60)),
    light: |it, view| {
        lit_all_round(it, view).filter(|&reach| it.at().is_within(reach, view.at())).map(|_| LightNeed::Dark)
    },
    look_away: Some(look_away),
    warn: |it| it.state() != EnemyState::Cooldown,
    ..Counter::NONE
};

/// The distance within which the bot's light would reach the Stalker whichever way it faced.
fn lit_all_round(stalker: &Sighting, view: &View) -> Option<Studs> {
    let stats = view.stats();
    // A closed lantern stays closed, because a modifier may widen the light only once it is open.
    let light_would_reach_it = view.options().light_costs_oil
        && (stats.mirror || view.is_shuttered() || stalker.at().is_within(stats.halo + Studs::TILE, view.at()));
    look_away(stalker, view)
        .filter(|_| stats.cone >= 270 || light_would_reach_it)
        .map(|reach| reach.min(stats.reach + Studs::TILE))
}

fn look_away(stalker: &Sighting, view: &View) -> Option<Studs> {
    let can_reach_in = stalker.state() != EnemyState::Cooldown && !view.stats().ward;
    can_reach_in.then(|| view.number(&stalker.creature, &REACH) + Studs::whole(3))
}
