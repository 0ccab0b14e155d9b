//! Counter to the Wisp: take only a flask that keeps shining in the dark, and close the lantern at a flare.

use crate::bots::counter::{Counter, MARGIN, Want};
use crate::bots::urge::Urge;
use crate::client::{Sighting, View};
use crate::grid::{Studs, Ticks, Tile};
use crate::rules::{Dial, EnemyState};

static REACH: Dial<Studs> = Dial::named("wisp.reach");
static DARK: Dial<Ticks> = Dial::named("wisp.dark");
static DARK_REACH: Dial<Studs> = Dial::named("wisp.dark_reach");

pub const COUNTER: Counter = Counter { light, vet, ..Counter::NONE };

/// Within the Wisp's reach, its flare keeps the flowers still, so the lantern can close.
fn light(wisp: &Sighting, view: &View) -> Option<Want> {
    let is_in_reach = wisp.at().is_within(view.tuning().get(&REACH) + MARGIN, view.at());
    (wisp.state() == EnemyState::Flaring).then_some(if is_in_reach { Want::Blink } else { Want::Dark })
}

fn vet(find: Tile, view: &View, urge: &mut Urge) {
    let (tuning, at) = (view.tuning(), find.centre());
    if view.flasks().any(|flask| flask == at) {
        urge.dark = true;
        if at.is_within(tuning.get(&DARK_REACH) - MARGIN, view.at()) && view.dark_for() <= tuning.get(&DARK) {
            urge.walk = None;
        }
    }
}
