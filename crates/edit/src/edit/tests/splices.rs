//! Each edit changes only what it must, and undo brings every byte back.

use woodlands_core::grid::{Dice, Rect, Tile};
use woodlands_core::level::{Level, Plan};
use woodlands_core::parse::{Source, ValuePath};

use super::COMMENTED;
use crate::edit::document::Document;
use crate::edit::name_references::NameKind;
use crate::edit::painting::{flood, paint, solid_line};
use crate::edit::syntax_parser::parse;
use crate::edit::things::{self, Clip};
use crate::edit::{LegLayout, Syntax, chunks, name_references, spanning, value_prompts};

fn edited(text: &str, change: impl FnOnce(&mut Syntax, &LegLayout)) -> String {
    let mut document = Document::new(text);
    document.edit(change);
    document.level().to_string()
}

fn props() -> ValuePath {
    ValuePath::top("chunks").item(0).field("props")
}

#[test]
fn what_is_added_copies_its_neighbours() {
    let list = ValuePath::top("flags");
    let push = |text| edited(text, |level, _| drop(level.push(&list, "\"b\"")));
    assert_eq!(push("(flags: [])"), "(flags: [\"b\"])");
    assert_eq!(push("(flags: [\"a\"])"), "(flags: [\"a\", \"b\"])");
    assert_eq!(push("(flags: [\r\n\t\"a\" // one\r\n])"), "(flags: [\r\n\t\"a\", // one\r\n\t\"b\"\r\n])");
    assert_eq!(push("(\n  // Map.\n  chunks: [],\n)"), "(\n  flags: [\"b\"],\n  // Map.\n  chunks: [],\n)");
}

#[test]
fn removing_a_thing_keeps_the_comments_above_it() {
    let removed = edited(COMMENTED, |level, _| things::remove_listed(level, &props().item(0)));
    let line = "                Brazier(name: \"lamp\", at: (3, 1)), // by the wall\n";
    assert_eq!(removed, COMMENTED.replace(line, ""));
}

#[test]
fn renaming_a_thing_renames_it_in_the_rules_and_nowhere_else() {
    let name = props().item(0).field("name");
    let renamed = edited(COMMENTED, |level, _| value_prompts::answer(level, &name, "beacon").unwrap());
    assert_eq!(renamed, COMMENTED.replace("name: \"lamp\"", "name: \"beacon\"").replace("On(\"lamp", "On(\"beacon"));
    let refused = edited(COMMENTED, |level, _| assert!(value_prompts::answer(level, &name, "ambush").is_err()));
    assert_eq!(refused, COMMENTED);
}

#[test]
fn resizing_at_the_top_left_leaves_things_where_they_stand() {
    let mut document = Document::new(COMMENTED);
    let places = |leg_layout: &LegLayout| {
        (leg_layout.find('@'), leg_layout.things().map(|thing| thing.area).collect::<Vec<_>>())
    };
    let before = places(document.leg_layout());
    document.edit(|level, leg_layout| chunks::resize_chunk(level, leg_layout, 0, Rect::new(Tile::new(-2, -1), 14, 6)));
    assert_eq!(places(document.leg_layout()), before);
    assert_eq!(document.leg_layout().glyph(Tile::new(-2, -1)), Some('.'));
    Level::from_ron(&document.level().to_string()).unwrap();
}

#[test]
fn new_chunks_and_legs_leave_the_level_playable() {
    let mut document = Document::new(&chunks::new_level("New"));
    document.edit(chunks::add_chunk);
    document.edit(chunks::add_leg);
    let level = Level::from_ron(&document.level().to_string()).unwrap();
    assert_eq!([level.plan().chunks.len(), level.plan().legs.len()], [2, 1]);
    document.edit(|level, _| chunks::remove_leg(level, 1));
    assert!(Level::from_ron(&document.level().to_string()).unwrap().plan().ways.is_empty());
}

#[test]
fn a_thing_moves_between_chunks_a_copy_gets_its_own_name_and_sweeps_follow_their_chunk() {
    let mut document = Document::new(COMMENTED);
    document.edit(chunks::add_chunk);
    document.edit(|level, _| level.push(&ValuePath::top("sweeps"), "Sweep(from: Behind, chunk: 1)"));
    document.edit(|level, leg_layout| {
        things::move_area(level, leg_layout, Rect::new(Tile::new(3, 1), 1, 1), Tile::new(12, 0));
    });
    let clip = Clip::of(document.leg_layout(), Rect::new(Tile::new(15, 1), 1, 1));
    document.edit(|level, leg_layout| clip.paste(level, leg_layout, Tile::new(2, 3)));
    let text = document.level().to_string();
    assert!(
        text.contains("Brazier(name: \"lamp\", at: (3, 1)),\n") && text.contains("\"lamp 2\", at: (2, 3)"),
        "{text}"
    );
    assert_eq!(document.leg_layout().things_at(Tile::new(15, 1))[0].chunk, 1);
    document.edit(|level, leg_layout| chunks::swap_with_next(level, leg_layout, 0));
    assert!(document.level().to_string().contains("chunk: 0"));
}

fn random_edit(dice: &mut Dice, level: &mut Syntax, leg_layout: &LegLayout) {
    let bounds = leg_layout.bounds();
    let [here, there] = [(); 2].map(|()| bounds.tile_at(dice.below(bounds.area())));
    let area = spanning(here, there);
    let glyph = *dice.pick(&['.', '=', 'T', 'F', '~', 'M']).unwrap();
    let chunk = dice.below(leg_layout.chunks.len());
    let painted = |tiles: Vec<Tile>| tiles.into_iter().map(|tile| (tile, glyph)).collect::<Vec<_>>();
    match dice.below(16) {
        0 => paint(level, leg_layout, &painted(solid_line(here, there))),
        1 => paint(level, leg_layout, &painted(flood(leg_layout, here))),
        2 => {
            drop(things::place(
                level,
                leg_layout,
                "props",
                "Area(name: \"\", from: (0, 0), to: (0, 0))",
                [here, there],
            ));
        }
        3 => things::erase_tile(level, leg_layout, here),
        4 => things::erase_area(level, leg_layout, area),
        5 => things::move_area(level, leg_layout, area, Tile::new(dice.between(-9..=9), dice.between(-2..=2))),
        6 => Clip::of(leg_layout, area).paste(level, leg_layout, there),
        7 => drop(things::list_letter(level, leg_layout, here)),
        8 => chunks::add_chunk(level, leg_layout),
        9 => chunks::resize_chunk(level, leg_layout, chunk, area),
        10 => chunks::swap_with_next(level, leg_layout, chunk),
        11 if leg_layout.chunks.len() > 1 => chunks::remove_chunk(level, leg_layout, chunk),
        12 => drop(chunks::add_leg(level, leg_layout)),
        13 => drop(value_prompts::add_item(level, &ValuePath::top("rules").item(0).field("then"))),
        14 => level.remove(&ValuePath::top("rules").item(0).field("then").item(0)),
        _ => {
            let name = name_references::unused(level, NameKind::Switch, "a \"flag\" \\");
            level.set(&ValuePath::top("intro"), &crate::edit::syntax::quoted(&name));
            value_prompts::toggle(level, &ValuePath::top("watcher"));
        }
    }
}

#[test]
fn random_edits_leave_a_level_file_and_undo_and_redo_give_back_every_byte() {
    let one_line = "(chunks:[(rows:[\"@==>\",\"....\"])],rules:[(then:[Calm, // why\nRefresh])])";
    for (text, seed) in [COMMENTED, one_line, &COMMENTED.replace('\n', "\r\n")].into_iter().cycle().zip(0..24) {
        let mut dice = Dice::new(seed, "edits", 0);
        let mut document = Document::new(text);
        let mut texts = vec![text.to_owned()];
        for _ in 0..25 {
            document.edit(|level, leg_layout| random_edit(&mut dice, level, leg_layout));
            document.commit(Tile::default());
            let now = document.level().to_string();
            let read = Source::new("edited", &now).reading().checked(|_: &Plan| Vec::new());
            assert!(read.is_ok(), "seed {seed}: {}\n{now}", read.unwrap_err());
            assert_eq!(parse(&now).one_line(), document.level().one_line(), "seed {seed}");
            assert_eq!(now.matches('\r').count(), if text.contains('\r') { now.matches('\n').count() } else { 0 });
            texts.extend((texts.last() != Some(&now)).then_some(now));
        }
        let mut step_to = |wanted: &String, step: fn(&mut Document) -> Option<Tile>| {
            while document.level().to_string() != *wanted {
                assert!(step(&mut document).is_some(), "seed {seed}");
            }
        };
        texts.iter().rev().for_each(|text| step_to(text, Document::undo));
        for text in &texts {
            step_to(text, Document::redo);
        }
    }
}

#[test]
fn any_damaged_text_prints_as_it_was_and_has_a_board() {
    let pieces = ["\"", "'", "(", ")", "[", "]", ",", ":", "/*", "//", "\\", "r#\"", "é", "\n", "#![", "-9e99"];
    for seed in 0..400 {
        let mut dice = Dice::new(seed, "damage", 0);
        let mut text = COMMENTED.to_owned();
        for _ in 0..=dice.below(4) {
            let at = text.floor_char_boundary(dice.below(text.len()));
            let end = text.ceil_char_boundary(at + dice.below(3));
            text.replace_range(at..end, dice.pick(&pieces).unwrap());
        }
        let document = Document::new(&text);
        assert_eq!(document.level().to_string(), text);
        assert_eq!(document.leg_layout().sketch(Rect::around(Tile::default(), 6)).map.terrain.bounds().width, 13);
    }
    let deep = "[".repeat(100_000);
    assert_eq!(parse(&deep).to_string(), deep);
}
