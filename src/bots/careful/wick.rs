//! Decides when the careful bot closes its lantern: near a creature that light provokes, and to save oil.

use crate::bots::counter::Want;
use crate::bots::counters::{self, tenant};
use crate::bots::senses::Senses;
use crate::bots::urge::Urge;
use crate::client::{Sighting, View};
use crate::grid::{Point, Studs, Ticks};
use crate::rules::{EnemyKind, EnemyState};

/// With this much oil it does not try to save any.
const PLENTY: u16 = 130;
/// Below this it saves oil even near creatures, unless a counter needs light.
const SHORT: u16 = 40;
/// How long the lantern stays open after it was needed. Opening costs oil, and a flower may be just out of range.
const LINGER: Ticks = Ticks(45);
/// How far it walks on from where it could last see cracked earth.
const BLIND_FOR: Studs = Studs::whole(5);
/// An active creature this near is worth the oil to watch.
const NEAR: Studs = Studs::whole(22);
/// The most dread, in percent, that it accepts from the dark: to save oil, and when a counter asks for the dark.
const UNEASY: u8 = 15;
const AFRAID: u8 = 70;
/// Above this Mindcontroller level, closing the lantern matters more than any flower.
const ALARMING: f64 = 0.4;
/// A bot that sees in the dark assumes that a flower is dazzled once it has been still for this long.
const STILL: Ticks = Ticks(12);
/// A flower this near would catch the bot before the bot saw it move.
const AT_HAND: Studs = Studs::whole(6);

#[derive(Default)]
pub struct Wick {
    lit_until: Ticks,
    /// Where it last stood while it could see the ground, by light or with adjusted eyes.
    saw_from: Point,
}

impl Wick {
    /// Sets the shutter, and stops a walk onto ground that the bot cannot see.
    pub fn trim(&mut self, view: &View, senses: &Senses, urge: &mut Urge) {
        let wants = senses.creatures.iter().filter_map(|it| (counters::to(it).light)(it, view));
        let want = wants.chain(urge.dark.then_some(Want::Dark)).max();
        let is_flash = view.knacks().flash.is_some();
        let must_see = want == Some(Want::Light)
            || is_beset(view, senses, is_flash)
            || is_afraid(view, senses, want)
            || want.is_none() && tenant::is_to_be_looked_for(view, senses);
        if must_see && view.is_shuttered() || !senses.to_watch.is_empty() {
            self.lit_until = view.now() + LINGER;
        }
        urge.dark = match want {
            Some(Want::Blink) => true,
            _ if senses.mind > ALARMING && (want == Some(Want::Dark) || view.oil().is_some()) => true,
            _ if must_see => false,
            Some(Want::Dark) => view.is_shuttered() || !senses.to_watch.iter().any(|it| view.lights(*it)),
            _ if is_flash => view.is_shuttered(),
            _ => view.now() >= self.lit_until && would_save(view, senses, urge),
        };
        if !view.is_shuttered() || view.has_adjusted() || view.lantern().lens().halo > Studs(0) {
            self.saw_from = view.at();
        } else if !view.at().is_within(BLIND_FOR, self.saw_from) && !is_pressed(view, senses, urge) {
            urge.walk = None;
        }
    }
}

/// A flower that is still visible in the dark is dazzled, and needs no light.
fn is_beset(view: &View, senses: &Senses, is_flash: bool) -> bool {
    let sees_in_the_dark = view.knacks().night_eyes.max(view.knacks().insight) > Studs(0);
    let is_still = |it: &Sighting| !sees_in_the_dark || it.creature.moved_at.is_none_or(|at| at + STILL < view.now());
    let is_wearing_off = view.dark_for() + STILL >= view.knacks().afterglow;
    let is_dazzled = |at: Point| {
        senses.creatures.iter().any(|it| it.is_seen() && it.at() == at && is_still(it))
            && !(is_wearing_off && at.is_within(AT_HAND, view.at()))
    };
    let is_loose = |&at: &Point| !is_dazzled(at) && at.is_within(Studs::whole(14), view.at());
    if is_flash { senses.to_watch.iter().any(is_loose) } else { !senses.to_watch.is_empty() }
}

/// Whether the dark has raised too much dread, or has let a hunter come near.
fn is_afraid(view: &View, senses: &Senses, want: Option<Want>) -> bool {
    let bears = if want == Some(Want::Dark) { AFRAID } else { UNEASY };
    let is_crept_on = senses.hunter().is_some_and(|hunter| hunter.is_within(Studs::whole(8), view.at()));
    view.is_benighted() && view.me().vitals.dread >= bears
        || is_crept_on && view.dark_for() > Ticks::seconds(1) && !view.is_hiding()
}

fn would_save(view: &View, senses: &Senses, urge: &Urge) -> bool {
    let is_astir =
        |it: &Sighting| it.is_astir() && !it.kind().definition().drawn_by_light && it.at().is_within(NEAR, view.at());
    let is_quiet = !senses.creatures.iter().any(is_astir);
    // It does not close the lantern unless it could stand still until its eyes adjust.
    let can_wait = view.is_shuttered() || !is_pressed(view, senses, urge);
    let is_worth_it = |oil| oil < if is_quiet { PLENTY } else { SHORT };
    // Only light drives a hunter off.
    let may_need_it = senses.hunter().is_some() || view.knacks().stiff > Ticks(0) && is_among_flowers(view, senses);
    view.oil().is_some_and(is_worth_it) && !view.me().stance.safe && can_wait && !may_need_it
}

/// A flower could wake and reach the bot while a stiff shutter is still opening.
fn is_among_flowers(view: &View, senses: &Senses) -> bool {
    let is_near = |it: &Sighting| it.at().is_within(NEAR, view.at()) && it.state() != EnemyState::Spent;
    senses.creatures.iter().any(|it| it.kind() == EnemyKind::FlowerTrap && is_near(it))
}

fn is_pressed(view: &View, senses: &Senses, urge: &Urge) -> bool {
    urge.sprint
        || senses.is_dogged()
        || view.me().stance.airborne
        || senses.howl.is_some() && !view.is_hiding()
        || !view.me().stance.on_path
}
