//! Which omens a night has, and where.

use std::collections::{BTreeMap, BTreeSet};

use super::omens::OMENS;
use super::tests::{NIGHTS, roads, walked_legs};
use crate::common::Effect;
use crate::level::{LegPlan, Level, Prop};

/// The key in a switch's name, if it is an omen's.
fn key_of(name: &str) -> Option<&str> {
    name.strip_prefix("omen ")?.split(' ').nth(1).filter(|key| !["watcher", "moon"].contains(key))
}

fn omens_of(leg: LegPlan<'_>) -> BTreeSet<&str> {
    leg.chunks.iter().flat_map(|chunk| &chunk.props).filter_map(|prop| key_of(prop.name())).collect()
}

#[test]
fn there_are_over_twenty_omens_and_each_only_changes_figures_and_makes_sounds() {
    let keys: BTreeSet<_> = OMENS.omens.iter().map(|omen| &omen.key).collect();
    assert!(keys.len() > 20 && keys.len() == OMENS.omens.len());
    for omen in &OMENS.omens {
        let effects = || omen.rules.iter().flat_map(|rule| rule.then.iter().chain(&rule.finally));
        let sounds = effects().filter(|it| matches!(it, Effect::Sound(..))).count();
        let changes = effects().filter(|it| matches!(it, Effect::TurnOn(_) | Effect::TurnOff(_))).count();
        assert!(sounds > 0 && changes > 0 && sounds + changes == effects().count(), "{}", omen.key);
        assert!(omen.rules.iter().all(|rule| rule.perks.is_empty()), "{}", omen.key);
    }
}

#[test]
fn every_road_passes_several_omens_and_none_twice() {
    for night in NIGHTS.iter() {
        for road in roads(night) {
            let met: Vec<_> = road.iter().flat_map(|&leg| omens_of(night.leg(leg))).collect();
            assert!((5..=16).contains(&met.len()), "{}: {met:?}", night.name);
            assert_eq!(BTreeSet::from_iter(&met).len(), met.len(), "{}: {met:?}", night.name);
        }
    }
}

#[test]
fn every_common_omen_finds_room_and_the_rare_ones_come_in_fewer_nights() {
    let mut nights = BTreeMap::<&str, usize>::new();
    for night in NIGHTS.iter() {
        for key in walked_legs(night).flat_map(omens_of).collect::<BTreeSet<_>>() {
            *nights.entry(key).or_default() += 1;
        }
    }
    let counts = |is_rare: bool| -> Vec<usize> {
        let omens = OMENS.omens.iter().filter(|omen| omen.rare.is_some() == is_rare);
        omens.map(|omen| nights.get(omen.key.as_str()).copied().unwrap_or_default()).collect()
    };
    let mean = |counts: &[usize]| counts.iter().sum::<usize>() as f64 / counts.len() as f64;
    let rare = mean(&counts(true));
    assert!(!counts(false).contains(&0) && rare > 0.0 && rare < 0.7 * mean(&counts(false)), "{nights:?}");
}

#[test]
fn no_omen_stands_by_a_creature() {
    for night in NIGHTS.iter().take(4) {
        let level = Level::from_plan(night.clone()).unwrap();
        for leg in walked_legs(night) {
            let layout = &level.layouts()[leg.index];
            let placed = leg.chunks.iter().zip(&layout.map.regions);
            let props =
                placed.flat_map(|(chunk, region)| chunk.props.iter().map(|it| it.shifted(region.bounds.corner)));
            for prop in props.filter(|it| matches!(it, Prop::Figure { .. }) && key_of(it.name()).is_some()) {
                let dangers = layout.enemies.iter().filter(|it| it.enemy.hostile != Some(false));
                let nearest = dangers.map(|it| it.enemy.at.steps_to(prop.corners().0)).min();
                assert!(nearest.is_none_or(|tiles| tiles > 4), "{}: {}", night.name, prop.name());
            }
        }
    }
}
