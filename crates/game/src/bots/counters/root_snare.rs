//! Counter to the root snare: walk round cracked earth, or jump over it.

use woodlands_core::common::TuningKey;
use woodlands_core::grid::{Point, Studs};

use crate::bots::counter::{Counter, Hazard, MARGIN};
use crate::bots::intent::BotIntent;
use crate::bots::known_snares::KnownSnares;
use crate::client::{Sighting, View};
use crate::protocol::Action;

static TRIGGER: TuningKey<Studs> = TuningKey::named("snare.trigger");

pub const COUNTER: Counter = Counter { hazard, warn: Sighting::is_cracked_earth, adjust: jump, ..Counter::NONE };

fn hazard(snare: &Sighting, view: &View, _: &KnownSnares) -> Hazard {
    snare.is_cracked_earth().then(|| (view.number(&snare.creature, &TRIGGER), 12))
}

fn jump(snare: &Sighting, view: &View, intent: &mut BotIntent) {
    let at = view.at();
    let me = view.me();
    let reach = view.number(&snare.creature, &TRIGGER) + Studs(300);
    let is_over = |at: Point| snare.is_cracked_earth() && snare.at().is_within(reach, at);
    let step = |halves: i64| Some(at + intent.walk?.stride(Studs(MARGIN.0 * halves * 3 / 4)));
    if me.stance.airborne && is_over(at) {
        intent.walk = intent.walk.or(me.intent.walk);
        intent.sprint = true;
    } else if !me.stance.airborne && [1, 2].into_iter().filter_map(step).any(is_over) {
        // It stands still until the jump starts, which may be some ticks after the last landing.
        intent.action = intent.action.or(Some(Action::Jump));
        intent.walk = None;
    }
}
