//! Ends every road of a night with the Last Lamp, which is written out in `data/night/last_lamp.ron`.

use std::sync::LazyLock;

use crate::common::{Condition, EnemyKind, Property, embedded_files};
use crate::level::{Leg, Plan, Prop};

static LAST_LAMP: LazyLock<Plan> = LazyLock::new(|| embedded_files::LAST_LAMP.parse());

/// The figures whose names begin with this stand where a friend's brazier would.
const SPARE_PLACE: &str = "lamp cairn";

/// Adds it as the last of the legs, after each that led nowhere.
pub fn append(night: &mut Plan, players: usize) {
    let Plan { name, about, chunks, variants, flags, rules, .. } = alone(players);
    for leg in night.legs.iter_mut().filter(|leg| leg.ways.is_empty()) {
        leg.ways.push(name.clone());
    }
    let worst = Some(EnemyKind::with(Property::HuntsOffPath));
    night.legs.push(Leg { name, about, worst, chunks, ..Leg::default() });
    night.variants.extend(variants);
    night.flags.extend(flags);
    night.rules.extend(rules);
}

/// The leg as a level of its own, with one more brazier in the clearing for each friend.
pub fn alone(players: usize) -> Plan {
    let mut plan = LAST_LAMP.clone();
    let damp = |prop: &Prop| match prop {
        Prop::Brazier { name, takes, .. } if takes.0 > 0 => Some((Condition::On(name.clone()), *takes)),
        _ => None,
    };
    let Some((is_first_lit, takes)) = plan.chunks.iter().flat_map(|chunk| &chunk.props).find_map(damp) else {
        return plan;
    };
    let props = plan.chunks.iter_mut().flat_map(|chunk| &mut chunk.props);
    for prop in props.filter(|prop| prop.name().starts_with(SPARE_PLACE)).take(players.saturating_sub(1)) {
        let name = prop.name().to_owned();
        for rule in plan.rules.iter_mut().filter(|rule| rule.when.contains(&is_first_lit)) {
            rule.when.push(Condition::On(name.clone()));
        }
        *prop = Prop::Brazier { name, at: prop.corners().0, takes, on: false };
    }
    plan
}
