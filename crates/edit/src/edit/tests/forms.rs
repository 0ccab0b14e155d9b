//! Every field and variant of a level has a form, a line of help, and a blank that the game reads.

use std::collections::BTreeSet;

use woodlands_core::common::{Difficulty, Tuning};
use woodlands_core::level::Plan;
use woodlands_core::parse::{Source, ValuePath};

use crate::edit::available_content::AvailableContent;
use crate::edit::form::{self, EDITED_ON_THE_MAP, RowKind};
use crate::edit::schema::{LEVEL, Shape, Slot};
use crate::edit::syntax_parser::parse;
use crate::edit::value_prompts::{self, Question};
use crate::edit::{Mark, Syntax, palette};

fn visit(slot: &'static Slot, owner: &'static str, seen: &mut dyn FnMut(&'static str, &'static Slot)) {
    seen(owner, slot);
    match &slot.shape {
        Shape::List(item) => visit(item, owner, seen),
        Shape::Tuple(values) => values.iter().for_each(|value| visit(value, "", seen)),
        Shape::Struct(name, fields) => fields.iter().for_each(|field| visit(field, name, seen)),
        Shape::Enum(variants)
            if matches!(slot.notes.meaning, "condition" | "effect" | "perk") || slot.name == "props" =>
        {
            for variant in variants {
                visit(variant, slot.name, seen);
            }
        }
        _ => {}
    }
}

#[test]
fn every_field_prop_condition_effect_and_perk_has_its_line_in_the_editors_table() {
    let numbers: BTreeSet<_> =
        Tuning::of(Difficulty::Normal).raw_numbers().flat_map(|(section, field, _)| [section, field]).collect();
    let mut missing = BTreeSet::new();
    let mut count = 0;
    visit(&LEVEL, "", &mut |owner, slot| {
        let is_number =
            numbers.contains(slot.name) && (owner == "Tuning" || numbers.contains(owner.to_lowercase().as_str()));
        let is_unlabelled = owner.is_empty() && slot.name == "value";
        if is_unlabelled || !owner.is_empty() && slot.notes.help.is_empty() && !is_number {
            missing.insert(format!("{owner}.{} ({})", slot.name, slot.notes.help));
        }
        count += 1;
    });
    assert!(missing.is_empty(), "add these to data/editor.txt: {missing:?}");
    assert!(count > 400, "only {count} slots were traced");
}

fn assert_reads(level: &Syntax) {
    let text = level.to_string();
    if let Err(report) = Source::new("form", &text).reading().checked(|_: &Plan| Vec::new()) {
        panic!("{report}\n{text}");
    }
}

/// Uses each row of a form on a copy of the level, and each form that it leads to. Returns how many rows there were.
fn use_every_row(level: &Syntax, path: &ValuePath, known: AvailableContent) -> usize {
    let rows = form::rows(level, path);
    let slot = Slot::at(level, path).unwrap().as_written(level.get(path));
    for (member, slot) in slot.members_at(path) {
        let may_hide =
            EDITED_ON_THE_MAP.contains(&slot.name) || ["format", "lethal", "mimic", "patrol"].contains(&slot.name);
        assert!(may_hide || rows.iter().any(|row| row.path.starts_with(&member)), "no row for {member:?}");
    }
    let mut count = rows.len();
    for row in rows {
        let mut level = level.clone();
        let path = if row.kind == RowKind::Add { value_prompts::add_item(&mut level, &row.path).0 } else { row.path };
        let is_new_choice =
            row.kind == RowKind::Add && matches!(Slot::at(&level, &path).unwrap().shape, Shape::Enum(_));
        match if is_new_choice { Some(path.clone()) } else { value_prompts::single_value(&level, &path) } {
            Some(value) => answer_every_way(&level, &value, known),
            None => count += use_every_row(&level, &path, known),
        }
    }
    count
}

fn answer_every_way(level: &Syntax, path: &ValuePath, known: AvailableContent) {
    let mut level = level.clone();
    match value_prompts::question(&level, path, known) {
        Question::Toggle => value_prompts::toggle(&mut level, path),
        Question::Place => level.set_tile(path, (1, 0).into()),
        Question::Text(_) if path.steps().last() == ValuePath::top("tint").steps().last() => {
            value_prompts::answer(&mut level, path, "#c02020").unwrap();
        }
        Question::Text(_) => value_prompts::answer(&mut level, path, "1").unwrap(),
        Question::Choice(choices) => {
            // One list that holds every choice is read once.
            let is_item = Slot::at(&level, &path.parent()).unwrap().is_list();
            for value in choices.into_iter().filter_map(|choice| choice.value) {
                if is_item { drop(level.push(&path.parent(), &value)) } else { level.set(path, &value) }
            }
        }
    }
    assert_reads(&level);
}

#[test]
fn every_field_has_a_row_and_every_answer_is_read_by_the_game() {
    let tuning = Tuning::of(Difficulty::Normal);
    let known = AvailableContent { tuning: &tuning, variants: &[] };
    let mut level = parse("Level(chunks: [Chunk(rows: [\"@=>\"])], legs: [Leg(name: \"leg\", chunks: [])])");
    let bare = level.clone();
    let chunk = ValuePath::top("chunks").item(0);
    level.push(&chunk.field("enemies"), "Enemy(kind: FlowerTrap, at: (0, 0))");
    for brush in
        palette(known).into_iter().filter(|brush| !brush.name.starts_with(char::is_lowercase) || brush.name == "oil")
    {
        if let Mark::Thing { list: list @ ("props" | "items" | "shrines" | "signs"), blank, .. } = brush.mark {
            level.push(&chunk.field(list), &blank);
        }
    }
    assert!(use_every_row(&level, &chunk, known) > 50);
    assert!(use_every_row(&bare, &ValuePath::top("legs").item(0), known) > 5);
    assert!(use_every_row(&bare, &ValuePath::default(), known) > 20);
}
