//! Files, difficulties and sessions change the numbers that they name, and no others.

#![allow(clippy::unwrap_used, reason = "a test's fixtures may panic as the test does")]

use std::mem::discriminant;

use ciborium::cbor;

use super::*;
use crate::grid::Speed;

fn changed(text: &str) -> Result<Tuning, Report> {
    NORMAL.changed_by(&Source::new("mine.ron", text))
}

fn with_slow_flowers() -> Tuning {
    let mut tuning = (**NORMAL).clone();
    tuning.set("flower.speed", Speed::from_f64(5.0));
    tuning
}

#[test]
fn a_tuning_file_changes_what_it_names_and_no_more() {
    assert_eq!(changed("(flower: (speed: 5))"), Ok(with_slow_flowers()));
    assert_eq!(changed("Tuning(flower: Flower(speed: 5))"), Ok(with_slow_flowers()));
}

#[test]
fn an_invalid_value_is_reported_at_its_place_in_the_file() {
    for wrong in ["sight: (reach: 31)", "player: (walk: -1)", "flower: (wake: -1)", "mimic: (speed: 61)"] {
        assert_eq!(changed(&format!("(\n{wrong})")).unwrap_err().places(), [(2, 16)], "{wrong}");
    }
    assert_eq!(changed("(\nmind: (control_from: 136))").unwrap_err().places(), [(2, 22)]);
    assert!(changed("(flower: (sped: 5))").unwrap_err().to_string().contains("did you mean `speed`?"));
}

#[test]
fn a_stored_tuning_uses_defaults_for_missing_numbers_and_ignores_unknown_ones() {
    let read = |stored: Value| {
        let mut bytes = Vec::new();
        ciborium::into_writer(&stored, &mut bytes).unwrap();
        (*ciborium::from_reader::<Stored, _>(&bytes[..]).unwrap().0).clone()
    };
    let old = cbor!({ "flower" => { "speed" => 500, "scent" => 1 }, "troll" => { "reach" => 2 } }).unwrap();
    assert_eq!(read(old), with_slow_flowers());
    let cruel = Tuning::of(Difficulty::Cruel);
    assert_eq!(read(Value::serialized(&*cruel).unwrap()), *cruel);
}

#[derive(Deserialize)]
struct Stored(#[serde(deserialize_with = "Tuning::stored")] Arc<Tuning>);

#[test]
fn the_data_files_define_each_number_exactly_once() {
    let source = Source::new("tuning.ron", data::TUNING.text);
    let (own, _) = source.reading().checked::<TuningOverrides>(|_| Vec::new()).unwrap();
    let sections = EnemyKind::ALL.iter().flat_map(|kind| kind.definition().numbers.iter());
    let of_enemies = sections.flat_map(|(name, fields)| fields.iter().map(move |(field, _)| format!("{name}.{field}")));
    let mut given: Vec<_> = of_enemies.map(|name| SCHEMA.index_of(&name)).collect();
    given.extend(own.numbers.iter().map(|&(index, _)| index));
    given.sort_unstable();
    assert!(given.into_iter().eq(0..SCHEMA.numbers.len()));
}

/// The numbers that a data file marks `fixed`, each as `section.field`.
fn marked_fixed(text: &str) -> impl Iterator<Item = String> {
    let mut section = "";
    text.lines().filter_map(move |line| {
        let name = line.split_once(':')?.0.trim_matches([' ', '"']);
        section = if line.ends_with(['(', '{']) { name } else { section };
        line.contains("// fixed").then(|| format!("{section}.{name}"))
    })
}

#[test]
fn no_difficulty_changes_a_fixed_number_or_a_unit() {
    let files = crate::common::enemy_definition::FILES.iter().chain([&data::TUNING.text]);
    let fixed: Vec<_> = files.flat_map(|text| marked_fixed(text)).collect();
    assert!(fixed.len() >= 23, "{fixed:?}");
    for tuning in [Difficulty::Gentle, Difficulty::Cruel].map(Tuning::of) {
        assert_ne!(tuning, *NORMAL);
        assert!(tuning.numbers.iter().map(discriminant).eq(NORMAL.numbers.iter().map(discriminant)));
        for name in fixed.iter().map(String::as_str).chain(["mind.control", "mind.speed"]) {
            let index = SCHEMA.index_of(name);
            assert_eq!(tuning.numbers[index], NORMAL.numbers[index], "{name}");
        }
    }
}

#[test]
fn each_list_of_modifiers_has_a_limit() {
    let charms = |list: &str, count| format!("({list}: [{}])", "(name: \"a\", about: \"\"),".repeat(count));
    let one_with = |list: &str, entry: &str, count| {
        format!("(items: [(name: \"a\", about: \"\", {list}: [{}])])", entry.repeat(count))
    };
    let read = |text: String| NORMAL.changed_by(&Source::new("tuning.ron", &text));
    for (most, too_many, name) in [
        (charms("items", 10_000), charms("items", 10_001), "too many items"),
        (charms("boons", 10_000), charms("boons", 10_001), "too many boons"),
        (one_with("now", "Calm,", 100_000), one_with("now", "Calm,", 100_001), "too many effects"),
        (one_with("perks", "Ward,", 100_000), one_with("perks", "Ward,", 100_001), "too many perks"),
    ] {
        assert!(read(most).is_ok() && read(too_many).unwrap_err().to_string().contains(name), "{name}");
    }
}
