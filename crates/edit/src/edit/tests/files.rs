//! Opening, saving, changes on disk, and unsaved work.

use std::fs;

use woodlands_core::grid::Tile;
use woodlands_core::level::BuiltIn;
use woodlands_party::profile::Folders;

use super::{COMMENTED, Desk};
use crate::edit::painting::paint;
use crate::edit::{News, OpenLevel};

/// A text in each form that editors and systems give it.
fn forms_of(text: &str) -> Vec<Vec<u8>> {
    let named = |more: &str| text.replacen("name: \"", &format!("name: \"{more}"), 1);
    let marked = format!("\u{feff}{text}");
    let extras =
        ["Saë", "Вузи", "兑垢", "シカォア", "삯여", "👨\u{200d}🔧", "36 ℃", "e\u{308}", "a\u{a0}b", "\x1b[31m", "\0"];
    let texts = extras.map(named).into_iter().chain([
        text.to_owned(),
        marked.clone(),
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        text.replacen('\n', "\r\n", 5),
        text.replace('\n', " \n"),
        text.replace("    ", "\t"),
        text.replace("    ", "\u{a0}\u{a0}"),
        text.trim_end().to_owned(),
        format!("{text}\n\n   \n"),
    ]);
    let utf_16 = [u16::to_le_bytes, u16::to_be_bytes].map(|bytes| marked.encode_utf16().flat_map(bytes).collect());
    texts.map(String::into_bytes).chain(utf_16).collect()
}

fn paint_rock(open_level: &mut OpenLevel, tile: Tile) {
    open_level.document.edit(|level, leg_layout| paint(level, leg_layout, &[(tile, '#')]));
    open_level.document.commit(tile);
    open_level.publish();
}

#[test]
fn opening_and_saving_changes_no_byte() {
    let built_in = BuiltIn::ALL.iter().map(|level| level.source().text().as_bytes().to_vec());
    let tutorial = BuiltIn::named("tutorial").unwrap().source();
    for bytes in built_in.chain(forms_of(tutorial.text())).chain([Vec::new()]) {
        let desk = Desk::with(&bytes);
        let mut open_level = desk.open();
        assert!(!open_level.has_unsaved_work());
        fs::remove_file(&desk.path).unwrap();
        open_level.save().unwrap();
        assert_eq!(fs::read(&desk.path).unwrap(), bytes);
    }
}

#[test]
fn editing_one_tile_changes_one_character_in_every_form_of_a_file() {
    let edited = COMMENTED.replace("\"T..........T\" ,", "\"T...#......T\" ,");
    for (before, after) in forms_of(COMMENTED).into_iter().zip(forms_of(&edited)) {
        let desk = Desk::with(before);
        let mut open_level = desk.open();
        paint_rock(&mut open_level, Tile::new(4, 3));
        open_level.save().unwrap();
        assert_eq!(fs::read(&desk.path).unwrap(), after);
    }
}

#[test]
fn a_file_that_is_no_level_or_is_open_already_is_refused() {
    let refusal = |desk: &Desk| {
        OpenLevel::open(&desk.path, None, &Folders::under(desk.home.path()), None).err().unwrap().to_string()
    };
    assert!(refusal(&Desk::with("Pack(levels: [])")).contains("not a level"));
    assert!(refusal(&Desk::with(b"Level(name: \"Sa\xeb\")")).contains("not UTF-8"));
    let desk = Desk::with(COMMENTED);
    let _first = desk.open();
    assert!(refusal(&desk).contains("another Woodlands is editing it"));
}

fn notice_file_change(open_level: &mut OpenLevel) {
    assert!(std::iter::from_fn(|| open_level.poll(true)).any(|news| news == News::FileChanged));
}

#[test]
fn a_change_on_disk_is_loaded_if_nothing_is_unsaved_and_can_be_undone() {
    let desk = Desk::with(COMMENTED);
    let mut open_level = desk.open();
    let theirs = format!("{COMMENTED}// More.\n");
    fs::write(&desk.path, &theirs).unwrap();
    notice_file_change(&mut open_level);
    assert_eq!(open_level.document.level().to_string(), theirs);
    open_level.document.undo().unwrap();
    assert_eq!(open_level.document.level().to_string(), COMMENTED);
}

#[test]
fn a_conflict_loses_neither_version() {
    let theirs = format!("{COMMENTED}// More.\n");
    for keeps_mine in [true, false] {
        let desk = Desk::with(COMMENTED);
        let mut open_level = desk.open();
        paint_rock(&mut open_level, Tile::new(4, 3));
        let mine = open_level.document.level().to_string();
        fs::write(&desk.path, &theirs).unwrap();
        assert!(open_level.save().is_err());
        assert_eq!(desk.read("level.ron"), theirs);
        if keeps_mine {
            open_level.keep_mine().unwrap();
            assert_eq!([desk.read("level.ron"), desk.read("level.ron.theirs-1")], [mine, theirs.clone()]);
        } else {
            open_level.take_theirs().unwrap();
            assert_eq!(
                [desk.read("level.ron.mine-1"), open_level.document.level().to_string()],
                [mine, theirs.clone()]
            );
        }
    }
}

#[test]
fn unsaved_work_comes_back_until_it_is_saved_and_knows_of_a_change_meanwhile() {
    let desk = Desk::with(COMMENTED);
    paint_rock(&mut desk.open(), Tile::new(4, 3));
    let open_level = desk.open();
    assert!(open_level.has_unsaved_work() && !open_level.has_conflict);
    assert_eq!(open_level.document.leg_layout().glyph(Tile::new(4, 3)), Some('#'));
    drop(open_level);

    fs::write(&desk.path, format!("{COMMENTED}// More.\n")).unwrap();
    assert!(desk.open().has_conflict);
    let mut open_level = desk.open();
    assert!(open_level.save().is_err());
    open_level.keep_mine().unwrap();
    drop(open_level);
    fs::write(&desk.path, COMMENTED).unwrap();
    assert!(!desk.open().has_unsaved_work());
}

#[test]
fn a_file_with_mistakes_opens_and_each_is_found() {
    let mut open_level = Desk::with(COMMENTED.replace("T@====", "T@==0=")).open();
    assert!(open_level.playable().is_none());
    assert_eq!(open_level.problems[0].tile(open_level.document.leg_layout()), Some(Tile::new(4, 2)));

    let mut open_level = Desk::with(COMMENTED.replace("/* odd spacing */", "").replacen("T\",\n", "T,\n", 1)).open();
    assert!(open_level.playable().is_none());
    assert!(open_level.problems[0].is_syntax);
    assert_eq!(open_level.problems[0].line, Some(10));
    assert_eq!(open_level.document.leg_layout().glyph(Tile::new(1, 2)), Some('@'));
}
