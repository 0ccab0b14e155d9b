//! Decides when the careful bot uses an item. It looks at an item's effects, so it can use new items too.

use woodlands_core::common::{Condition, Effect, EnemyState, Modifier, Perk, Property, Rule};
use woodlands_core::grid::Studs;

use crate::bots::counters;
use crate::bots::perception::Perception;
use crate::client::{Sighting, View};
use crate::protocol::Action;

/// Below this, it uses items that give or save oil.
const LOW_OIL: u16 = 40;

pub fn choose_item(view: &View, perception: &Perception) -> Option<Action> {
    let me = view.me();
    let is_surrounded = perception.to_watch.len() >= 2;
    let is_caught_out =
        perception.howl.is_some_and(|howl| howl.is_charging && howl.distance < Studs::whole(24)) && !me.stance.hiding;
    let is_pursued =
        || perception.creatures.iter().any(|it| it.is_seen() && counters::of(it).flee.contains(&it.state()));
    let is_near = |it: &Sighting, studs| it.at().is_within(Studs::whole(studs), view.at());
    let any_near =
        |property, studs| perception.creatures.iter().any(|it| it.kind().has(property) && is_near(it, studs));
    let effect_helps = |effect: &Effect| match *effect {
        Effect::Heal(health) => me.vitals.health.saturating_add(health) <= me.stats.health,
        Effect::Cut(_) => perception.is_dragged || me.snare.is_some(),
        Effect::Wilt(..) => perception.is_dragged || is_surrounded,
        Effect::Calm => me.vitals.dread >= 80 && perception.hunter().is_none(),
        Effect::Refresh => me.vitals.breath < 30 && (is_pursued() || perception.howl.is_some() && !me.stance.hiding),
        Effect::Forage => true,
        Effect::Pour(_) => view.oil().is_some_and(|oil| oil < LOW_OIL),
        Effect::Weigh => perception.creatures.iter().any(|it| is_a_trap(it) && would_be_hit(it, view)),
        Effect::Shine(..) => is_surrounded || view.is_guttering() && !perception.to_watch.is_empty(),
        Effect::Scare(..) => {
            perception.is_followed() || any_near(Property::DrawnByLight, 3) || any_near(Property::SeesMovement, 16)
        }
        _ => false,
    };
    let perk_helps = |perk: &Perk| match perk {
        Perk::Mirror | Perk::Halo(_) => {
            is_surrounded
                && perception.creatures.iter().all(|it| counters::of(it).look_away.is_none())
                && !me.stats.mirror
                && me.stats.halo == Studs(0)
        }
        Perk::Ward => perception.mind > 0.5 && !me.stats.ward,
        Perk::Weightless => !view.stats().weightless && any_near(Property::HearsSteps, 12),
        Perk::Harm(_) => perception.is_dragged || me.vitals.health < 40 && is_pursued(),
        Perk::Insight(_) => view.is_shuttered() && view.is_guttering() && view.stats().insight == Studs(0),
        Perk::Cloak => is_caught_out && !me.stats.cloak,
        _ => false,
    };
    let rule_helps = |rule: &Rule| {
        rule.when == [if view.is_shuttered() { Condition::Dark } else { Condition::Lit }]
            && rule.then.iter().any(effect_helps)
    };
    let helps = |item| {
        let modifier = view.tuning().item(item);
        (modifier.now.iter().any(effect_helps)
            || modifier.perks.iter().any(perk_helps)
            || modifier.rules.iter().any(rule_helps))
            && !is_too_risky(modifier, view, perception)
    };
    me.pockets.iter().position(|slot| slot.is_some_and(helps)).map(Action::Use)
}

fn is_a_trap(it: &Sighting) -> bool {
    it.is_cracked_earth() || it.kind().has(Property::DropsFromAbove) && it.state() == EnemyState::Idle
}

/// Whether a thrown item would land on the creature, from a safe distance.
fn would_be_hit(it: &Sighting, view: &View) -> bool {
    let gap = it.at().distance(view.at());
    let falls_at = view.at() + view.gaze().vector().with_length(gap);
    it.is_seen() && (Studs::whole(8)..Studs::whole(14)).contains(&gap) && falls_at.is_within(Studs::TILE, it.at())
}

/// An item that raises dread is used only when badly hurt, on the path, and with no howl.
fn is_too_risky(item: &Modifier, view: &View, perception: &Perception) -> bool {
    let is_safe_to = view.me().vitals.health <= 50 && view.me().stance.on_path && perception.howl.is_none();
    item.now.iter().any(|effect| matches!(effect, Effect::Fright(_))) && !is_safe_to
}
