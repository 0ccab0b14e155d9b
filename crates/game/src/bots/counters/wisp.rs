//! Counter to the Wisp: take only a flask that keeps shining in the dark, and close the lantern at a flare.

use woodlands_core::common::{EnemyState, TuningKey};
use woodlands_core::grid::{Studs, Ticks, Tile};

use crate::bots::counter::{Counter, LightNeed, MARGIN};
use crate::bots::intent::BotIntent;
use crate::client::{Sighting, View};

static REACH: TuningKey<Studs> = TuningKey::named("wisp.reach");
static DARK: TuningKey<Ticks> = TuningKey::named("wisp.dark");
static DARK_REACH: TuningKey<Studs> = TuningKey::named("wisp.dark_reach");

pub const COUNTER: Counter = Counter { light, check_detour: test_flask, ..Counter::NONE };

/// Within the Wisp's reach, its flare keeps the flowers still, so the lantern can close.
fn light(wisp: &Sighting, view: &View) -> Option<LightNeed> {
    let is_in_reach = wisp.at().is_within(view.number(&wisp.creature, &REACH) + MARGIN, view.at());
    (wisp.state() == EnemyState::Flaring).then_some(if is_in_reach { LightNeed::Blink } else { LightNeed::Dark })
}

fn test_flask(find: Tile, view: &View, intent: &mut BotIntent) {
    let tuning = view.tuning();
    let at = find.centre();
    if view.flasks().any(|flask| flask == at) {
        intent.dark = true;
        if at.is_within(tuning.get(&DARK_REACH) - MARGIN, view.at()) && view.dark_for() <= tuning.get(&DARK) {
            intent.walk = None;
        }
    }
}
