//! Levels for the tests of omens and places, here and in other crates.

#![allow(clippy::unwrap_used, reason = "a test's fixtures may panic as the test does")]

use super::creature_order::CreatureOrder;
use super::leg_builder::LegBuilder;
use super::omens::{OMENS, Omen};
use super::settings::NightSettings;
use super::{START_OIL, enterable_places, leg_graph, rests};
use crate::common::{Condition, Difficulty, SceneryMix};
use crate::grid::Dice;
use crate::level::{Chunk, Plan};

/// The key of each omen, with a leg that has nothing else in it but its fire.
pub fn omens_alone() -> impl Iterator<Item = (&'static str, Plan)> {
    OMENS.omens.iter().map(|omen| (omen.key.as_str(), empty_leg(1, Some(omen))))
}

/// A leg that comes after so many fires, and has nothing in it but the Watcher.
pub fn watcher_alone(fires: usize) -> Plan {
    empty_leg(fires, None)
}

fn empty_leg(fires: usize, omen: Option<&'static Omen>) -> Plan {
    let settings = NightSettings::new(1, Difficulty::Normal, 0);
    let creatures = CreatureOrder::of_seed(0, &settings);
    let legs = leg_graph::lay_out(&creatures, &mut Dice::new(0, "road", 0));
    let leg = legs.iter().find(|leg| leg.fires == fires).unwrap();
    let mut builder = LegBuilder::new(0, settings);
    builder.omens.hands.fill(Vec::from_iter(omen));
    builder.add_start(leg);
    let water = if omen.is_some_and(|omen| omen.in_water) { 100 } else { 0 };
    let landscape = SceneryMix { room: 8, trees: 6, water, ..SceneryMix::default() };
    builder.chunks.push(builder.new_chunk(leg, Some(30), None, Some(landscape)));
    builder.add_camp(leg);
    let chunks = builder.finish(leg).into_iter().map(|chunk| Chunk { weather: None, ..chunk }).collect();
    Plan { chunks, oil: Some(START_OIL), boons: true, rules: builder.omens.rules, ..Plan::default() }
}

/// The same level with no omen, and no figure of the Watcher.
pub fn without_omens(mut plan: Plan) -> Plan {
    let is_omen = |name: &str| name.starts_with("omen ");
    for chunk in plan.chunks.iter_mut().chain(plan.legs.iter_mut().flat_map(|leg| &mut leg.chunks)) {
        chunk.props.retain(|prop| !is_omen(prop.name()));
    }
    plan.rules.retain(|rule| !rule.when.iter().filter_map(Condition::switch).any(is_omen));
    plan
}

/// One leg with nothing in it but the place that has this key.
pub fn place_alone(key: &str) -> Plan {
    let place = enterable_places::PLACES.places.iter().find(|place| place.key == key).unwrap();
    let settings = NightSettings::new(1, Difficulty::Normal, 0);
    let creatures = CreatureOrder::of_seed(0, &settings);
    let leg = &leg_graph::lay_out(&creatures, &mut Dice::new(0, "road", 0))[0];
    let mut builder = LegBuilder::new(0, settings);
    builder.add_start(leg);
    rests::add_place(&mut builder, leg, place);
    builder.add_camp(leg);
    let chunks = builder.finish(leg).into_iter().map(|chunk| Chunk { weather: None, ..chunk }).collect();
    Plan { chunks, oil: Some(START_OIL), flags: place.flags.clone(), rules: place.rules().collect(), ..Plan::default() }
}
