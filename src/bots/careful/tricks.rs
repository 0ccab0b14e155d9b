//! Tactics for particular boons and depths. They are chosen by what a rule does, not by its name.

use crate::bots::senses::Senses;
use crate::bots::urge::Urge;
use crate::client::{Sighting, View};
use crate::grid::{Direction, Heading, Point, Studs, Ticks, is_clear_line};
use crate::protocol::Action;
use crate::rules::{Clause, Effect, EnemyKind, EnemyState, Ground, Moment, Perk, Traits};

/// Below the first, the bot takes risks to gain oil. From the second, it has oil to spend.
const POOR: u16 = 70;
const SOLVENT: u16 = 25;
/// A bot that can hide in place does not run to a hiding place that is more tiles away than this.
const FAR_COVER: usize = 4;
/// The creatures that make it unsafe to stand still through a howl, each with its range in studs.
const SPOILERS: [(EnemyKind, i64); 3] =
    [(EnemyKind::FlowerTrap, 28), (EnemyKind::TreeBranchSnatcher, 10), (EnemyKind::GigglingBush, 10)];
/// How often it takes a step, when standing still costs health.
const SHIFTS_EVERY: Ticks = Ticks(40);
/// How near it lets a path monster come.
const LAST_MOMENT: Studs = Studs::whole(48);

/// Makes the last changes to an intent.
pub fn play(view: &View, senses: &Senses, urge: &mut Urge) {
    if view.is_held() || view.me().stance.safe {
        return;
    }
    let is_calm = senses.to_watch.is_empty() && senses.howl.is_none() && !senses.is_dogged();
    for (clause, is_ready) in view.clauses() {
        match clause {
            _ if clause.perks.contains(&Perk::Cloak) => freeze(view, senses, urge),
            _ if has(clause, |it| matches!(it, Moment::Coming(..))) => cut_it_fine(view, senses, urge),
            _ if clause.when.contains(&Moment::Hiding) => bask(view, urge),
            _ if clause.when.contains(&Moment::Still)
                && clause.then.iter().any(|it| matches!(it, Effect::Bleed(_))) =>
            {
                keep_warm(view, senses, urge);
            }
            _ if clause.when.contains(&Moment::Airborne) && !clause.perks.is_empty() => leap(view, senses, urge),
            _ if !is_calm => {}
            _ if clause.then.iter().any(|it| matches!(it, Effect::SetDown(_))) => set_down(view, urge),
            _ if clause.when.contains(&Moment::Snared) && !clause.then.is_empty() => take_root(view, senses, urge),
            _ if clause.finally.iter().any(|it| matches!(it, Effect::Cut(_))) => stamp(view, senses, urge),
            _ if clause.when.contains(&Moment::Facing(EnemyKind::Stalker)) && is_ready => outstare(view, senses, urge),
            _ if clause.perks.iter().any(|it| matches!(it, Perk::Reach(_))) => wipe(view, urge),
            _ => {}
        }
    }
    if view.knacks().hush && is_calm {
        steal_by(view, senses, urge);
    }
    if view.knacks().betrayed {
        lie_low(view, senses, urge);
    }
}

fn has(clause: &Clause, is_it: impl Fn(&Moment) -> bool) -> bool {
    clause.when.iter().any(is_it)
}

fn near<'a>(kind: EnemyKind, studs: i64, view: &View, senses: &'a Senses) -> Option<&'a Sighting> {
    senses.creatures.iter().find(|it| it.kind() == kind && it.at().is_within(Studs::whole(studs), view.at()))
}

/// Hides where it stands, if cover is far away.
fn freeze(view: &View, senses: &Senses, urge: &mut Urge) {
    let Some(howl) = senses.howl else { return };
    let (steps, is_begun) = (view.way_to_refuge().len(), view.is_shuttered() && view.me().intent.walk.is_none());
    let is_left_alone =
        senses.to_watch.is_empty() && SPOILERS.iter().all(|&(kind, studs)| near(kind, studs, view, senses).is_none());
    let is_worth_it = (steps == 0 || steps > FAR_COVER) && view.oil() >= Some(SOLVENT) && is_left_alone;
    let can_stay_dark = senses.to_watch.is_empty() || howl.is_charging && howl.distance < LAST_MOMENT;
    if view.me().traits.cloak && is_begun && can_stay_dark || is_worth_it && !howl.is_charging {
        *urge = Urge { dark: true, look: urge.look, ..Urge::default() };
    }
}

/// Waits beside the hiding place until the last moment.
fn cut_it_fine(view: &View, senses: &Senses, urge: &mut Urge) {
    let has_time = senses.howl.is_some_and(|howl| !howl.is_charging || howl.distance > LAST_MOMENT);
    if has_time && urge.deed == Some(Action::Interact) && view.oil() < Some(POOR) && !view.knacks().betrayed {
        (urge.deed, urge.walk) = (None, None);
    }
}

fn bask(view: &View, urge: &mut Urge) {
    let is_hurt = view.me().vitals.health < view.me().traits.health;
    urge.dark &= !(view.is_hiding() && is_hurt && view.oil() >= Some(SOLVENT));
}

/// Takes a step back now and then, which makes no noise, unless an Owl could see it.
fn keep_warm(view: &View, senses: &Senses, urge: &mut Urge) {
    let is_watched = near(EnemyKind::Owl, 22, view, senses)
        .is_some_and(|owl| matches!(owl.state(), EnemyState::Waking | EnemyState::Staring));
    let is_idle = urge.walk.is_none() && urge.deed.is_none() && view.me().rescue.is_none() && !view.is_hiding();
    if is_idle && !is_watched && view.now().is_every(SHIFTS_EVERY) {
        (urge.walk, urge.look) = (Some(view.gaze().direction().turned(4)), urge.look.or(Some(view.gaze())));
    }
}

/// Jumps to light a flower that is outside its cone.
fn leap(view: &View, senses: &Senses, urge: &mut Urge) {
    let is_missed = |&at: &Point| !view.lights(at) && at.is_within(Studs::whole(12), view.at());
    let is_spoilt = [EnemyKind::Listener, EnemyKind::Owl].iter().any(|&kind| near(kind, 24, view, senses).is_some());
    let can_jump = senses.howl.is_none() && !view.is_shuttered() && !view.me().stance.airborne && !is_spoilt;
    if can_jump && senses.to_watch.len() > 1 && senses.to_watch.iter().any(is_missed) {
        urge.deed = urge.deed.or(Some(Action::Jump));
    }
}

/// Stands still while it closes the lantern.
fn set_down(view: &View, urge: &mut Urge) {
    if urge.dark && !view.is_shuttered() && !urge.sprint {
        urge.walk = None;
    }
}

/// Jumps on the spot beside cracked earth.
fn stamp(view: &View, senses: &Senses, urge: &mut Urge) {
    let is_within = |it: &Sighting, studs| it.is_cracked_earth() && it.at().is_within(Studs::whole(studs), view.at());
    let any_within = |studs| senses.creatures.iter().any(|it| it.is_seen() && is_within(it, studs));
    if any_within(7) && !any_within(4) && near(EnemyKind::Listener, 28, view, senses).is_none() {
        (urge.walk, urge.deed) = (None, urge.deed.or((!view.me().stance.airborne).then_some(Action::Jump)));
    }
}

/// Steps into a snare ahead in order to heal, if no other creature could attack meanwhile.
fn take_root(view: &View, senses: &Senses, urge: &mut Urge) {
    let (me, at) = (view.me(), view.at());
    let is_open = |tile| view.ground_at(tile).is_some_and(Ground::is_walkable);
    let is_ahead = |snare: Point| (snare - at).dot(view.waymark() - at) > 0;
    let is_handy = |it: &&Sighting| {
        let is_near = it.at().is_within(Studs::whole(8), at);
        it.is_cracked_earth() && is_near && is_ahead(it.at()) && is_clear_line(at, it.at(), is_open)
    };
    let is_harmless = |it: &Sighting| matches!(it.kind(), EnemyKind::RootSnare | EnemyKind::LostQuirkymal);
    let is_left_alone = senses.creatures.iter().all(|it| is_harmless(it) || !it.is_astir())
        && near(EnemyKind::Listener, 28, view, senses).is_none();
    if let Some(snare) = senses.creatures.iter().find(is_handy)
        && me.vitals.health < me.traits.health
        && is_left_alone
    {
        *urge = Urge { dark: urge.dark, ..Urge::walk(Direction::nearest(snare.at() - at)) };
    }
}

fn outstare(view: &View, senses: &Senses, urge: &mut Urge) {
    let stalker = near(EnemyKind::Stalker, 17, view, senses).filter(|it| it.state() != EnemyState::Cooldown);
    if let Some(stalker) = stalker.filter(|_| senses.mind < 0.3) {
        (urge.look, urge.dark) = (Heading::between(view.at(), stalker.at()).or(urge.look), false);
    }
}

/// Closes a lantern that has dimmed from being open too long.
fn wipe(view: &View, urge: &mut Urge) {
    let (tuning, me) = (view.tuning(), view.me());
    let clean = Traits::new(tuning, tuning.perks_of(&me.boons, view.in_use().map(|(item, _)| item)));
    urge.dark |= me.traits.reach < clean.reach && !view.is_shuttered();
}

/// Runs past a Listener in the dark, for as long as its breath lasts.
fn steal_by(view: &View, senses: &Senses, urge: &mut Urge) {
    let is_asleep = near(EnemyKind::Listener, 13, view, senses).is_some_and(|it| it.state() == EnemyState::Idle);
    let enough = if view.me().intent.sprint { 15 } else { 70 };
    if is_asleep && urge.walk.is_some() && view.me().vitals.breath > enough {
        urge.dark = true;
        if view.is_shuttered() {
            (urge.sprint, urge.look) = (true, None);
        }
    }
}

/// Closes the lantern in cover: at once, or at the last moment if there is a flower to watch.
fn lie_low(view: &View, senses: &Senses, urge: &mut Urge) {
    let is_covered = view.way_to_refuge().len() == 1 && !view.me().stance.airborne;
    let Some(howl) = view.howl().filter(|_| is_covered && senses.howl.is_some()) else { return };
    urge.dark = senses.to_watch.is_empty() || howl.is_charging && howl.distance < LAST_MOMENT;
    if view.me().intent.walk.is_none() {
        (urge.walk, urge.sprint, urge.deed) = (None, false, urge.deed.filter(|&deed| deed != Action::Interact));
    }
}
