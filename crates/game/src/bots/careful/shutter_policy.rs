//! Decides when the careful bot closes its lantern: near a creature that light provokes, and to save oil.

use woodlands_core::common::{EnemyState, Property};
use woodlands_core::grid::{Point, Studs, Ticks};

use crate::bots::counter::LightNeed;
use crate::bots::counters::{self, tenant};
use crate::bots::intent::BotIntent;
use crate::bots::perception::Perception;
use crate::client::{Sighting, View};

/// With this much oil it does not try to save any.
const PLENTY_OF_OIL: u16 = 130;
/// Below this it saves oil even near creatures, unless a counter needs light.
const LOW_OIL: u16 = 40;
/// How long the lantern stays open after it was needed. Opening costs oil, and a flower may be just out of range.
const KEEP_OPEN_FOR: Ticks = Ticks(45);
/// How far it walks on from where it could last see cracked earth.
const MAX_BLIND_DISTANCE: Studs = Studs::whole(5);
/// An active creature this near is worth the oil to watch.
const NEAR: Studs = Studs::whole(22);
/// The most dread, in percent, that it accepts from the dark: to save oil, and when a counter asks for the dark.
const MAX_DREAD_TO_SAVE_OIL: u8 = 15;
const MAX_DREAD_IN_DARK: u8 = 70;
/// Above this Mindcontroller level, closing the lantern matters more than any flower.
const MIND_ALARM_LEVEL: f64 = 0.4;
/// A bot that sees in the dark assumes that a flower is dazzled once it has been still for this long.
const DAZZLED_AFTER: Ticks = Ticks(12);
/// A flower this near would catch the bot before the bot saw it move.
const TOO_CLOSE: Studs = Studs::whole(6);

#[derive(Default)]
pub struct ShutterPolicy {
    lit_until: Ticks,
    /// Where it last stood while it could see the ground, by light or with adjusted eyes.
    last_saw_ground_at: Point,
}

impl ShutterPolicy {
    /// Sets the shutter, and stops a walk onto ground that the bot cannot see.
    pub fn apply(&mut self, view: &View, perception: &Perception, intent: &mut BotIntent) {
        let wants = perception.creatures.iter().filter_map(|it| (counters::of(it).light)(it, view));
        let want = wants.chain(intent.dark.then_some(LightNeed::Dark)).max();
        let is_flash = view.stats().flash.is_some();
        let must_see = want == Some(LightNeed::Light)
            || flowers_need_light(view, perception, is_flash)
            || dark_is_dangerous(view, perception, want)
            || want.is_none() && tenant::should_check_log(view, perception);
        if must_see && view.is_shuttered() || !perception.to_watch.is_empty() {
            self.lit_until = view.now() + KEEP_OPEN_FOR;
        }
        intent.dark = match want {
            Some(LightNeed::Blink) => true,
            _ if perception.mind > MIND_ALARM_LEVEL
                && (want == Some(LightNeed::Dark) || view.options().light_costs_oil) =>
            {
                true
            }
            _ if must_see => false,
            Some(LightNeed::Dark) => view.is_shuttered() || !perception.to_watch.iter().any(|it| view.is_in_light(*it)),
            _ if is_flash => view.is_shuttered(),
            _ => view.now() >= self.lit_until && should_save_oil(view, perception, intent),
        };
        if !view.is_shuttered() || view.eyes_adjusted() || view.lantern().lens().halo > Studs(0) {
            self.last_saw_ground_at = view.at();
        } else if !view.at().is_within(MAX_BLIND_DISTANCE, self.last_saw_ground_at)
            && !must_keep_moving(view, perception, intent)
        {
            intent.walk = None;
        }
    }
}

/// A flower that is still visible in the dark is dazzled, and needs no light.
fn flowers_need_light(view: &View, perception: &Perception, is_flash: bool) -> bool {
    let sees_in_the_dark = view.stats().night_eyes.max(view.stats().insight) > Studs(0);
    let is_still =
        |it: &Sighting| !sees_in_the_dark || it.creature.moved_at.is_none_or(|at| at + DAZZLED_AFTER < view.now());
    let is_wearing_off = view.dark_for() + DAZZLED_AFTER >= view.stats().afterglow;
    let is_dazzled = |at: Point| {
        perception.creatures.iter().any(|it| it.is_seen() && it.at() == at && is_still(it))
            && !(is_wearing_off && at.is_within(TOO_CLOSE, view.at()))
    };
    let is_loose = |&at: &Point| !is_dazzled(at) && at.is_within(Studs::whole(14), view.at());
    if is_flash { perception.to_watch.iter().any(is_loose) } else { !perception.to_watch.is_empty() }
}

/// Whether the dark has raised too much dread, or has let a hunter come near.
fn dark_is_dangerous(view: &View, perception: &Perception, want: Option<LightNeed>) -> bool {
    let max_dread = if want == Some(LightNeed::Dark) { MAX_DREAD_IN_DARK } else { MAX_DREAD_TO_SAVE_OIL };
    let is_crept_on = perception.hunter().is_some_and(|hunter| hunter.is_within(Studs::whole(8), view.at()));
    view.is_dark_too_long() && view.me().vitals.dread >= max_dread
        || is_crept_on && view.dark_for() > Ticks::seconds(1) && !view.is_hiding()
}

fn should_save_oil(view: &View, perception: &Perception, intent: &BotIntent) -> bool {
    let is_active =
        |it: &Sighting| it.is_active() && !it.kind().has(Property::DrawnByLight) && it.at().is_within(NEAR, view.at());
    let is_quiet = !perception.creatures.iter().any(is_active);
    // It does not close the lantern unless it could stand still until its eyes adjust.
    let can_wait = view.is_shuttered() || !must_keep_moving(view, perception, intent);
    let is_worth_it = |oil| oil < if is_quiet { PLENTY_OF_OIL } else { LOW_OIL };
    // Only light drives a hunter off.
    let may_need_it =
        perception.hunter().is_some() || view.stats().stiff > Ticks(0) && is_among_flowers(view, perception);
    view.oil().is_some_and(is_worth_it) && !view.me().stance.safe && can_wait && !may_need_it
}

/// A flower could wake and reach the bot while a stiff shutter is still opening.
fn is_among_flowers(view: &View, perception: &Perception) -> bool {
    let is_near = |it: &Sighting| it.at().is_within(NEAR, view.at()) && it.state() != EnemyState::Spent;
    perception.creatures.iter().any(|it| it.kind().has(Property::FrozenByLight) && is_near(it))
}

fn must_keep_moving(view: &View, perception: &Perception, intent: &BotIntent) -> bool {
    intent.sprint
        || perception.is_followed()
        || view.me().stance.airborne
        || perception.howl.is_some() && !view.is_hiding()
        || !view.me().stance.on_path
}
