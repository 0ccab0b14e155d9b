//! Checks that the enemies' data files are consistent, each with itself and with the others.

use std::collections::BTreeSet;

use super::*;
use crate::common::{Ground, Model};

fn assert_distinct<T: Ord + fmt::Debug>(all: impl IntoIterator<Item = T>) {
    let mut seen = BTreeSet::new();
    for item in all {
        assert!(!seen.contains(&item), "{item:?} is there twice");
        seen.insert(item);
    }
}

#[test]
fn no_two_enemies_share_a_letter_or_a_name() {
    let all = || EnemyKind::ALL.iter().map(|kind| kind.definition());
    let letters = || all().flat_map(|it| &it.level.letters).map(|letter| letter.glyph);
    assert_distinct(letters().chain(['@', '!', ' ', ':']));
    assert!(letters().all(|glyph| glyph.is_ascii() && Ground::from_glyph(glyph).is_none()));
    assert_distinct(EnemyKind::in_bestiary().map(|kind| &kind.page().name));
    assert_distinct(EnemyKind::ALL.iter().flat_map(|kind| kind.models()).map(|model| &model.name));
    assert_distinct(all().flat_map(|it| &it.headlines).map(|headline| &headline.name));
}

#[test]
fn the_released_models_and_headlines_keep_their_names() {
    for name in ["Flower", "Monster", "Watcher", "Snatcher", "CrackedEarth", "Roots", "Bush", "Quirkymal", "Stalker"] {
        let model: Model = serde_json::from_value(name.into()).unwrap();
        assert_eq!(serde_json::to_value(model).unwrap(), name);
    }
    for name in ["WatcherWakes", "WatcherLeaves", "MonsterPasses", "Cry", "TooLate"] {
        let headline: &Headline = serde_json::from_value(name.into()).unwrap();
        assert_eq!(serde_json::to_value(headline).unwrap(), name);
    }
    assert!(serde_json::from_value::<Model>("Troll".into()).is_err());
}

#[test]
fn every_property_belongs_to_some_enemy() {
    use serde::de::value::{Error, U32Deserializer};
    let properties = (0..).map_while(|index| Property::deserialize(U32Deserializer::<Error>::new(index)).ok());
    for property in properties {
        assert!(EnemyKind::ALL.iter().any(|kind| kind.has(property)), "{property:?}");
    }
}

#[test]
fn there_is_a_howl_only_while_something_sweeps_the_trail() {
    let others = EnemyKind::ALL.iter().copied().filter(|&kind| kind != EnemyKind::PathMonster);
    assert!(!is_howl(others));
    assert!(is_howl([EnemyKind::Owl, EnemyKind::PathMonster]));
}
