//! Tactics for particular boons and depths. They are chosen by what a rule does, not by its name.

use woodlands_core::common::{Condition, Effect, EnemyState, Ground, Perk, Property, Rule};
use woodlands_core::grid::{Direction, Heading, Point, Studs, Ticks, is_clear_line};

use crate::bots::intent::BotIntent;
use crate::bots::perception::Perception;
use crate::client::{Sighting, View};
use crate::protocol::Action;

/// Below the first, the bot takes risks to gain oil. From the second, it has oil to spend.
const LOW_OIL: u16 = 70;
const SPARE_OIL: u16 = 25;
/// A bot that can hide in place does not run to a hiding place that is more tiles away than this.
const FAR_COVER: usize = 4;
/// The creatures that make it unsafe to stand still through a howl, each with its range in studs.
const CLOAK_THREATS: [(Property, i64); 3] =
    [(Property::FrozenByLight, 28), (Property::DropsFromAbove, 10), (Property::PosesAsBush, 10)];
/// How often it takes a step, when standing still costs health.
const STEP_EVERY: Ticks = Ticks(40);
/// How near it lets a path monster come.
const LAST_MOMENT: Studs = Studs::whole(48);

/// Makes the last changes to an intent.
pub fn apply(view: &View, perception: &Perception, intent: &mut BotIntent) {
    if view.is_held() || view.me().stance.safe {
        return;
    }
    let is_calm = perception.to_watch.is_empty() && perception.howl.is_none() && !perception.is_followed();
    for (rule, is_ready) in view.steering().active_rules() {
        match rule {
            _ if rule.perks.contains(&Perk::Cloak) => hide_in_place(view, perception, intent),
            _ if has_condition(rule, |it| matches!(it, Condition::Coming(..))) => {
                delay_hiding(view, perception, intent);
            }
            _ if rule.when.contains(&Condition::Hiding) => heal_in_cover(view, intent),
            _ if rule.when.contains(&Condition::Still) && rule.then.iter().any(|it| matches!(it, Effect::Bleed(_))) => {
                keep_warm(view, perception, intent);
            }
            _ if rule.when.contains(&Condition::Airborne) && !rule.perks.is_empty() => {
                jump_to_light(view, perception, intent);
            }
            _ if !is_calm => {}
            _ if rule.then.iter().any(|it| matches!(it, Effect::SetDown(_))) => stop_to_set_down(view, intent),
            _ if rule.when.contains(&Condition::Snared) && !rule.then.is_empty() => {
                heal_in_snare(view, perception, intent);
            }
            _ if rule.finally.iter().any(|it| matches!(it, Effect::Cut(_))) => {
                stamp_on_snare(view, perception, intent);
            }
            _ if has_condition(rule, is_facing_a_mind_controller) && is_ready => {
                outstare(view, perception, intent);
            }
            _ if rule.perks.iter().any(|it| matches!(it, Perk::Reach(_))) => refresh_lantern(view, intent),
            _ => {}
        }
    }
    if view.stats().hush && is_calm {
        sneak_past(view, perception, intent);
    }
    if view.stats().betrayed {
        go_dark_in_cover(view, perception, intent);
    }
}

fn has_condition(rule: &Rule, is_it: impl Fn(&Condition) -> bool) -> bool {
    rule.when.iter().any(is_it)
}

fn is_facing_a_mind_controller(condition: &Condition) -> bool {
    matches!(condition, Condition::Facing(kind) if kind.has(Property::ControlsMind))
}

fn near<'a>(property: Property, studs: i64, view: &View, perception: &'a Perception) -> Option<&'a Sighting> {
    perception.creatures.iter().find(|it| it.kind().has(property) && it.at().is_within(Studs::whole(studs), view.at()))
}

/// Hides where it stands, if cover is far away.
fn hide_in_place(view: &View, perception: &Perception, intent: &mut BotIntent) {
    let Some(howl) = perception.howl else { return };
    let steps = view.way_to_refuge().len();
    let is_begun = view.is_shuttered() && view.me().intent.walk.is_none();
    let is_left_alone = perception.to_watch.is_empty()
        && CLOAK_THREATS.iter().all(|&(property, studs)| near(property, studs, view, perception).is_none());
    let is_worth_it = (steps == 0 || steps > FAR_COVER) && view.oil() >= Some(SPARE_OIL) && is_left_alone;
    let can_stay_dark = perception.to_watch.is_empty() || howl.is_charging && howl.distance < LAST_MOMENT;
    if view.stats().cloak && is_begun && can_stay_dark || is_worth_it && !howl.is_charging {
        *intent = BotIntent { dark: true, look: intent.look, ..BotIntent::default() };
    }
}

/// Waits beside the hiding place until the last moment.
fn delay_hiding(view: &View, perception: &Perception, intent: &mut BotIntent) {
    let has_time = perception.howl.is_some_and(|howl| !howl.is_charging || howl.distance > LAST_MOMENT);
    if has_time && intent.action == Some(Action::Interact) && view.oil() < Some(LOW_OIL) && !view.stats().betrayed {
        intent.action = None;
        intent.walk = None;
    }
}

fn heal_in_cover(view: &View, intent: &mut BotIntent) {
    let is_hurt = view.me().vitals.health < view.stats().health;
    intent.dark &= !(view.is_hiding() && is_hurt && view.oil() >= Some(SPARE_OIL));
}

/// Takes a step back now and then, which makes no noise, unless an Owl could see it.
fn keep_warm(view: &View, perception: &Perception, intent: &mut BotIntent) {
    let is_watched = near(Property::SeesMovement, 22, view, perception)
        .is_some_and(|owl| matches!(owl.state(), EnemyState::Waking | EnemyState::Staring));
    let is_idle = intent.walk.is_none() && intent.action.is_none() && view.me().rescue.is_none() && !view.is_hiding();
    if is_idle && !is_watched && view.now().is_every(STEP_EVERY) {
        intent.walk = Some(view.gaze().direction().turned(4));
        intent.look = intent.look.or(Some(view.gaze()));
    }
}

/// Jumps to light a flower that is outside its cone.
fn jump_to_light(view: &View, perception: &Perception, intent: &mut BotIntent) {
    let is_missed = |&at: &Point| !view.is_in_light(at) && at.is_within(Studs::whole(12), view.at());
    let is_spoilt = [Property::HearsSteps, Property::SeesMovement]
        .iter()
        .any(|&property| near(property, 24, view, perception).is_some());
    let can_jump = perception.howl.is_none() && !view.is_shuttered() && !view.me().stance.airborne && !is_spoilt;
    if can_jump && perception.to_watch.len() > 1 && perception.to_watch.iter().any(is_missed) {
        intent.action = intent.action.or(Some(Action::Jump));
    }
}

/// Stands still while it closes the lantern.
fn stop_to_set_down(view: &View, intent: &mut BotIntent) {
    if intent.dark && !view.is_shuttered() && !intent.sprint {
        intent.walk = None;
    }
}

/// Jumps on the spot beside cracked earth.
fn stamp_on_snare(view: &View, perception: &Perception, intent: &mut BotIntent) {
    let is_within = |it: &Sighting, studs| it.is_cracked_earth() && it.at().is_within(Studs::whole(studs), view.at());
    let any_within = |studs| perception.creatures.iter().any(|it| it.is_seen() && is_within(it, studs));
    if any_within(7) && !any_within(4) && near(Property::HearsSteps, 28, view, perception).is_none() {
        intent.walk = None;
        intent.action = intent.action.or((!view.me().stance.airborne).then_some(Action::Jump));
    }
}

/// Steps into a snare ahead in order to heal, if no other creature could attack meanwhile.
fn heal_in_snare(view: &View, perception: &Perception, intent: &mut BotIntent) {
    let me = view.me();
    let at = view.at();
    let is_open = |tile| view.ground_at(tile).is_some_and(Ground::is_walkable);
    let is_ahead = |snare: Point| (snare - at).dot(view.next_waypoint() - at) > 0;
    let is_handy = |it: &&Sighting| {
        let is_near = it.at().is_within(Studs::whole(8), at);
        it.is_cracked_earth() && is_near && is_ahead(it.at()) && is_clear_line(at, it.at(), is_open)
    };
    let is_harmless = |it: &Sighting| it.kind().has(Property::Snares) || it.kind().has(Property::CanBeRescued);
    let is_left_alone = perception.creatures.iter().all(|it| is_harmless(it) || !it.is_active())
        && near(Property::HearsSteps, 28, view, perception).is_none();
    if let Some(snare) = perception.creatures.iter().find(is_handy)
        && me.vitals.health < me.stats.health
        && is_left_alone
    {
        *intent = BotIntent { dark: intent.dark, ..BotIntent::walk(Direction::nearest(snare.at() - at)) };
    }
}

fn outstare(view: &View, perception: &Perception, intent: &mut BotIntent) {
    let stalker = near(Property::ControlsMind, 17, view, perception).filter(|it| it.state() != EnemyState::Cooldown);
    if let Some(stalker) = stalker.filter(|_| perception.mind < 0.3) {
        intent.look = Heading::between(view.at(), stalker.at()).or(intent.look);
        intent.dark = false;
    }
}

/// Closes a lantern that has dimmed from being open too long.
fn refresh_lantern(view: &View, intent: &mut BotIntent) {
    intent.dark |= view.stats().reach < view.stats_without_rules().reach && !view.is_shuttered();
}

/// Runs past a Listener in the dark, for as long as its breath lasts.
fn sneak_past(view: &View, perception: &Perception, intent: &mut BotIntent) {
    let is_asleep = near(Property::HearsSteps, 13, view, perception).is_some_and(|it| it.state() == EnemyState::Idle);
    let enough = if view.me().intent.sprint { 15 } else { 70 };
    if is_asleep && intent.walk.is_some() && view.me().vitals.breath > enough {
        intent.dark = true;
        if view.is_shuttered() {
            intent.sprint = true;
            intent.look = None;
        }
    }
}

/// Closes the lantern in cover: at once, or at the last moment if there is a flower to watch.
fn go_dark_in_cover(view: &View, perception: &Perception, intent: &mut BotIntent) {
    let is_covered = view.way_to_refuge().len() == 1 && !view.me().stance.airborne;
    let Some(howl) = view.howl().filter(|_| is_covered && perception.howl.is_some()) else { return };
    intent.dark = perception.to_watch.is_empty() || howl.is_charging && howl.distance < LAST_MOMENT;
    if view.me().intent.walk.is_none() {
        intent.walk = None;
        intent.sprint = false;
        intent.action = intent.action.filter(|&action| action != Action::Interact);
    }
}
