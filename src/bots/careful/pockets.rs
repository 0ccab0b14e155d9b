//! When a careful player uses an item. It goes by what an item does, so it knows new ones too.

use crate::bots::counters;
use crate::bots::senses::Senses;
use crate::client::View;
use crate::grid::Studs;
use crate::protocol::Action;
use crate::rules::{Effect, Perk};

pub fn item_for(view: &View, senses: &Senses) -> Option<Action> {
    let me = view.me();
    let is_beset = senses.to_watch.len() >= 2;
    let is_caught_out =
        senses.howl.is_some_and(|howl| howl.is_charging && howl.distance < Studs::whole(24)) && !me.stance.hiding;
    let is_pursued = || senses.creatures.iter().any(|it| it.is_seen() && counters::to(it).flee.contains(&it.state()));
    let effect_helps = |effect: &Effect| match *effect {
        Effect::Heal(health) => me.vitals.health.saturating_add(health) <= me.traits.health,
        Effect::Cut(_) => senses.is_dragged || me.snare.is_some(),
        Effect::Wilt(..) => senses.is_dragged || is_beset,
        Effect::Calm => me.vitals.dread >= 80 && senses.hunter().is_none(),
        Effect::Refresh => me.vitals.breath < 30 && (is_pursued() || senses.howl.is_some() && !me.stance.hiding),
        Effect::Forage => true,
        _ => false,
    };
    let perk_helps = |perk: &Perk| match perk {
        Perk::Mirror | Perk::Halo(_) => {
            is_beset
                && senses.creatures.iter().all(|it| counters::to(it).look_away.is_none())
                && !me.traits.mirror
                && me.traits.halo == Studs(0)
        }
        Perk::Ward => senses.mind > 0.5 && !me.traits.ward,
        Perk::Cloak => is_caught_out && !me.traits.cloak,
        _ => false,
    };
    let helps = |item| {
        let charm = view.tuning().item(item);
        charm.now.iter().any(effect_helps) || charm.perks.iter().any(perk_helps)
    };
    me.pockets.iter().position(|slot| slot.is_some_and(helps)).map(Action::Use)
}
