//! Feeds the level reader randomly damaged files.

use super::Level;
use super::glyph::NAMES;
use crate::grid::Dice;
use crate::parse::Source;

const SAMPLE: &str = r#"Level(name: "A \"wood\"", chunks: [ // é
    Chunk(rows: ["T.o.F.B!", "@==R==&=", "T.Q....."], signs: [Sign(at: (1, 1), text: "{jump} {x}", within: 8)]),
    Chunk(at: (8, 0), look: Bog, rows: ["..*.....K", "==^=====>", "~~,#"], items: [Item(kind: "knife", at: (0, 0))],
        enemies: [Enemy(kind: Watcher, at: (7, 0), patrol: [(6, 0)]), Enemy(kind: RootSnare, at: (1, 1), hostile: Some(true))]),
], sweeps: [Sweep(after: 4.5, from: Behind), Sweep(chunk: 1, from: Ahead, fair: true)], format: 1)"#;

const SCRAPS: &str =
    r#"" ( ) [ ] { } , : \ ' /* */ // r#" “ é 🌲 @ > = T & W o - 0 99 2147483647 -2147483648 1e308 NaN None \u{1b}"#;

fn mangle(dice: &mut Dice) -> Vec<u8> {
    let scraps: Vec<&str> = SCRAPS.split(' ').chain(["\n", "\r", "\t", "\0", "\u{1b}[2J"]).collect();
    let mut bytes = SAMPLE.as_bytes().to_vec();
    // Most damage breaks the syntax, so half the files only have their tiles changed.
    if dice.chance(50) {
        for byte in bytes.iter_mut().filter(|byte| b".=*&^".contains(byte)) {
            *byte = if dice.chance(10) { NAMES[dice.below(NAMES.len())].0 as u8 } else { *byte };
        }
        return bytes;
    }
    for _ in 0..=dice.below(3) {
        let at = dice.below(bytes.len());
        let end = bytes.len().min(at + 1 + dice.below(12));
        let scrap = scraps[dice.below(scraps.len())].bytes();
        match dice.below(6) {
            0 => drop(bytes.drain(at..end)),
            1 => drop(bytes.splice(at..at, bytes[at..end].to_vec())),
            2 => bytes[at] = dice.below(256) as u8,
            3 => drop(bytes.splice(at..at, scrap)),
            _ => drop(bytes.splice(at..=at, scrap)),
        }
    }
    bytes
}

#[test]
fn a_mangled_level_never_panics_and_each_problem_lies_inside_the_file() {
    assert!(Level::from_ron(SAMPLE).is_ok());
    let mut loaded = 0;
    let mut refused = 0;
    for seed in 0..2000 {
        let bytes = mangle(&mut Dice::new(seed, "mangle", 0));
        let checked = Source::decode("mangled.ron", &bytes)
            .and_then(|source| Level::check(&source, crate::common::Content::built_in()));
        *(if checked.is_ok() { &mut loaded } else { &mut refused }) += 1;
        assert!(checked.as_ref().err().is_none_or(|report| !report.places().is_empty()), "seed {seed}");
        let report = checked.map_or_else(|report| report, |(_, warnings)| warnings);
        let text = String::from_utf8_lossy(&bytes);
        let shown = report.to_string();
        assert!(!shown.contains(|c: char| c.is_control() && c != '\n'), "seed {seed}: {shown:?}");
        for (line, column) in report.places() {
            let length = text.split('\n').nth(line - 1).map(|line| line.chars().count());
            assert!(length.is_some_and(|length| (1..=length + 1).contains(&column)), "seed {seed}: {shown}");
        }
    }
    assert!(loaded > 100 && refused > 100, "{loaded} loaded, {refused} refused");
}

#[test]
fn a_level_cut_short_anywhere_is_refused() {
    for end in 0..SAMPLE.len() {
        let cut = Source::decode("cut.ron", &SAMPLE.as_bytes()[..end])
            .and_then(|source| Level::check(&source, crate::common::Content::built_in()));
        assert!(cut.is_err_and(|report| report.to_string().contains("cut.ron:")), "at byte {end}");
    }
}
