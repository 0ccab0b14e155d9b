use crate::level::Level;
use crate::parse::Source;

/// Asserts that a level loads with warnings at the places marked `¦` and nowhere else.
#[track_caller]
fn warned(marked: &str, cause: &str) {
    let (level, report) =
        Level::check(&Source::new("level.ron", &marked.replace('¦', "")), crate::common::Content::built_in()).unwrap();
    let place = |(at, _)| (1, marked[..at].replace('¦', "").chars().count() + 1);
    assert_eq!(report.places(), marked.match_indices('¦').map(place).collect::<Vec<_>>(), "{report}");
    assert_eq!(level.warnings().len(), report.places().len());
    assert!(report.to_string().contains(cause), "{report}");
}

fn rows(rows: &str, fields: &str) -> String {
    format!("(chunks: [(rows: [\"{}\"], {fields})])", rows.replace('/', "\", \""))
}

/// Eighty tiles of trail, with `cover` beside its start.
fn swept(cover: char, sweep: &str) -> String {
    format!("(chunks: [(rows: [\"@{:=<78}>\", \"{cover:.<80}\"])], sweeps: [{sweep}])", "")
}

#[test]
fn uneven_rows_are_shown_at_the_odd_one() {
    warned(&rows("@==>/..¦/....", ""), "2 of 4 tiles");
    warned(&rows("@==>/....¦./....", ""), "this row has 5 tiles");
}

#[test]
fn a_timed_sweep_needs_cover_wherever_the_player_can_be_by_then() {
    warned(&swept('*', "(after: 1, from: Behind)"), "");
    warned(&swept('*', "¦(after: 4, from: Behind)"), "at (16, 0) in chunk 0");
    warned(&swept('.', "¦(from: Ahead)"), "no hiding place");
}

#[test]
fn a_fair_sweep_needs_a_log() {
    warned(&swept('o', "(chunk: 0, from: Behind, fair: true)"), "");
    warned(&swept('*', "¦(chunk: 0, from: Behind, fair: true)"), "no hollow log");
}

#[test]
fn only_a_hostile_snare_must_keep_clear_of_a_giggling_bush() {
    warned(&rows("@====>/Br.¦RR.", ""), "more than 7 studs");
}

#[test]
fn what_cannot_be_walked_to_is_named() {
    warned(&rows("@====>/Q!TTTT/TT¦Q¦!..", r#"items: [(kind: "knife", at: ¦(4, 2))]"#), "this Quirkymal");
    warned(&rows("@=¦&=>", ""), "the goal cannot be walked to");
    warned(&rows("@=&=>/.....", ""), "");
}

#[test]
fn a_sign_must_be_in_reach_and_name_only_keys() {
    warned(&rows("@>/TT/TT", r#"signs: [(at: ¦(0, 2), text: "", within: 3), (at: (0, 2), text: "")]"#), "3 studs");
    warned(&rows("@>", r#"signs: [(at: (0, 0), text: "é {walk} ¦{jmup}")]"#), "did you mean `jump`?");
}

#[test]
fn a_shrine_must_be_within_a_walk() {
    warned(&rows("@==>/TTTT/....", "shrines: [(at: ¦(1, 2))]"), "this shrine cannot be walked to");
}

#[test]
fn a_flask_needs_a_level_with_oil() {
    warned(&rows("@==>", r#"items: [¦(kind: "oil", at: (1, 0))]"#), "the level has no oil");
    warned(r#"(oil: 9, chunks: [(rows: ["@==>"], items: [(kind: "oil", at: (1, 0))])])"#, "");
}
