//! Files, difficulties and sessions change the numbers that they name, and no others.

#![allow(clippy::unwrap_used, reason = "a test's fixtures may panic as the test does")]

use std::mem::discriminant;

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
fn new_items_and_boons_join_the_built_in_ones_and_a_known_name_is_replaced_in_place() {
    let text =
        r#"(items: [(name: "Berries", about: "Sour."), (name: "rope", about: "")], boons: [(name: "new", about: "")])"#;
    let Content { items, boons } = changed(text).unwrap().content;
    let mut expected = Content::built_in().clone();
    let named = |name: &str, about: &str| Modifier { name: name.into(), about: about.into(), ..Modifier::default() };
    let berries = expected.item_named("berries").unwrap();
    expected.items[berries.0] = named("Berries", "Sour.");
    expected.items.push(named("rope", ""));
    expected.boons.push(named("new", ""));
    assert_eq!((items, boons), (expected.items, expected.boons));
}

#[test]
fn without_leaves_out_built_in_items_and_boons_and_refuses_unknown_names() {
    let content = changed(r#"(without: ["knife", "deep_lungs"])"#).unwrap().content;
    assert_eq!((content.item_named("knife"), content.boon_named("deep lungs")), (None, None));
    assert_eq!(content.items.len() + content.boons.len() + 2, NORMAL.content.items.len() + NORMAL.content.boons.len());
    let report = changed("(without: [\n\"knive\"])").unwrap_err();
    assert!(report.places() == [(2, 1)] && report.to_string().contains("did you mean `knife`?"), "{report}");
}

#[test]
fn a_guest_gets_exactly_the_lists_of_the_host() {
    let sent = changed(r#"(without: ["knife"], flower: (speed: 5))"#).unwrap();
    let sent = Arc::new(sent).with_loadout(Loadout { depth: 2, ..Loadout::default() });
    let mut bytes = Vec::new();
    ciborium::into_writer(&sent, &mut bytes).unwrap();
    assert_eq!(ciborium::from_reader::<Tuning, _>(&bytes[..]).unwrap(), *sent);
}

#[test]
fn the_data_files_define_each_number_exactly_once() {
    let source = Source::new("tuning.ron", embedded_files::TUNING.text);
    let (own, _) = source.reading().checked::<TuningOverrides>(|_| Vec::new()).unwrap();
    let sections = EnemyKind::ALL.iter().flat_map(|kind| kind.definition().numbers.iter());
    let of_enemies = sections.flat_map(|(name, fields)| fields.iter().map(move |(field, _)| format!("{name}.{field}")));
    let mut given: Vec<_> = of_enemies.map(|name| SCHEMA.index_of(&name)).collect();
    given.extend(own.numbers.0.iter().map(|&(index, _)| index));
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
    let files = crate::common::enemy_definition::FILES.iter().chain([&embedded_files::TUNING.text]);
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
fn no_built_in_level_changes_a_fixed_number() {
    let files = crate::common::enemy_definition::FILES.iter().chain([&embedded_files::TUNING.text]);
    let fixed: Vec<_> = files.flat_map(|text| marked_fixed(text)).collect();
    for built_in in crate::level::BuiltIn::ALL {
        let level = built_in.level();
        let of_variants = level.plan().variants.iter().map(|variant| &variant.numbers);
        for changes in of_variants.chain([&level.plan().tuning.numbers]) {
            assert_eq!(changes.only(&fixed), NumberChanges::default(), "{}", built_in.name);
        }
    }
}

#[test]
fn each_list_of_modifiers_has_a_limit() {
    let modifiers = |list: &str, count| format!("({list}: [{}])", "(name: \"a\", about: \"\"),".repeat(count));
    let one_with = |list: &str, entry: &str, count| {
        format!("(items: [(name: \"a\", about: \"\", {list}: [{}])])", entry.repeat(count))
    };
    let read = |text: String| NORMAL.changed_by(&Source::new("tuning.ron", &text));
    for (most, too_many, name) in [
        (modifiers("items", 10_000), modifiers("items", 10_001), "too many items"),
        (modifiers("boons", 10_000), modifiers("boons", 10_001), "too many boons"),
        (one_with("now", "Calm,", 100_000), one_with("now", "Calm,", 100_001), "too many effects"),
        (one_with("perks", "Ward,", 100_000), one_with("perks", "Ward,", 100_001), "too many perks"),
    ] {
        assert!(read(most).is_ok() && read(too_many).unwrap_err().to_string().contains(name), "{name}");
    }
}
