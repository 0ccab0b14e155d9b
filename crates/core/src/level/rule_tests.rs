//! Tests of the errors and warnings about props, flags and rules. `¦` marks each place that must be reported.

use super::Level;
use crate::common::{Content, Difficulty, Tuning};
use crate::parse::{Report, Source};

const PROPS: &str = r#"Lever(name: "lever", at: (1, 1)), Gate(name: "gate", from: (5, 0), to: (5, 1))"#;
const OPENS: &str = r#"(when: [On("lever")], then: [TurnOn("gate")])"#;

fn level(props: &str, rules: &str, fields: &str) -> String {
    let rows = r#"["@===========>", "........T~..."]"#;
    format!("Level(chunks: [Chunk(rows: {rows}, props: [{props}])], rules: [{rules}], {fields})")
}

#[track_caller]
fn assert_places(report: &Report, marked: &str, cause: &str) {
    let place = |(at, _)| (1, marked[..at].replace('¦', "").chars().count() + 1);
    assert_eq!(report.places(), marked.match_indices('¦').map(place).collect::<Vec<_>>(), "{report}");
    assert!(report.to_string().contains(cause), "{report}");
}

#[track_caller]
fn refused(marked: &str, cause: &str) {
    assert_places(&Level::from_ron(&marked.replace('¦', "")).unwrap_err(), marked, cause);
}

#[track_caller]
fn rule_refused(rule: &str, cause: &str) {
    refused(&level(PROPS, rule, r#"flags: ["flag"]"#), cause);
}

#[track_caller]
fn warned(marked: &str, cause: &str) {
    let source = Source::new("level.ron", &marked.replace('¦', ""));
    let (_, report) = Level::check(&source, Content::built_in()).unwrap_or_else(|report| panic!("{report}"));
    assert_places(&report, marked, cause);
}

#[test]
fn an_unknown_name_is_shown_with_the_one_that_was_meant() {
    rule_refused(r#"(when: [On(¦"levre")])"#, "did you mean `lever`?");
    rule_refused(r#"(finally: [Heal(1), TurnOff(¦"Gate")])"#, "did you mean `gate`?");
    rule_refused(r#"(then: [Ask("?", [("a", "flag"), ("b", ¦"zzz")])])"#, "name one of `flag`, `gate`, `lever`");
    rule_refused(r#"(then: [Give(¦"knive")])"#, "did you mean `knife`?");
    rule_refused(r#"(then: [Sound(¦"bel", "gate")])"#, "did you mean `bell`?");
    refused(&level(r#"Figure(name: "a", at: (1, 1), art: ¦"scarcrow")"#, "", ""), "did you mean `scarecrow`?");
}

#[test]
fn a_name_of_the_wrong_kind_is_refused() {
    rule_refused(r#"(when: [In(¦"lever")])"#, "`In` needs an area, and `lever` is a lever");
    rule_refused(r#"(when: [Used(¦"gate"), Seen(¦"flag")])"#, "did you mean `On(\"gate\")`?");
    rule_refused(r#"(then: [Send(¦"gate", ¦"lever")])"#, "`Send` needs an enemy or a figure, and `gate` is a gate");
    refused(&level(r#"Plate(name: "p", at: (1, 1))"#, r#"(then: [TurnOn(¦"p")])"#, ""), "`p` is a plate");
}

#[test]
fn a_name_is_used_once_in_all_legs_and_nothing_is_sent_between_them() {
    refused(&level(PROPS, "", r#"flags: [¦"lever", ¦" "]"#), "a second switch named `lever`");
    let leg = |prop| format!(r#"ways: ["b"], legs: [(name: "b", chunks: [(rows: ["@=>"], props: [{prop}])])]"#);
    refused(&level(PROPS, "", &leg(r#"Plate(name: ¦"gate", at: (1, 0))"#)), "a gate has that name");
    let area = r#"Area(name: "here", from: (1, 0), to: (1, 0))"#;
    let figure = leg(r#"Figure(name: "doll", at: (1, 0), art: "doll")"#);
    refused(&level(area, r#"(then: [Send("doll", ¦"here")])"#, &figure), "in different legs");
}

#[test]
fn a_prop_must_be_in_its_chunk_and_on_open_ground() {
    let prop_refused = |prop, cause| refused(&level(prop, "", ""), cause);
    prop_refused(r#"Brazier(name: "a", at: ¦(8, 1))"#, "the brazier at (8, 1) is in a tree");
    prop_refused(r#"Plate(name: "a", at: ¦(9, 1)), Figure(name: "b", at: (9, 1), art: "boat")"#, "in water");
    prop_refused(r#"Note(name: "a", at: ¦(1, 2), text: "")"#, "outside the chunk");
    prop_refused(r#"Area(name: "a", from: (1, 1), to: ¦(2147483647, -2147483648))"#, "outside the chunk");
    prop_refused(r#"Gate(name: "a", from: (2, 0), to: (2, 1), ground: ¦'.')"#, "`'&'` for thorns");
    prop_refused(r#"¦Gate(name: "a", from: (0, 0), to: (2, 1))"#, "closed on the start");
    refused(r#"(chunks: [(rows: ["@=>"], enemies: [(kind: Owl, at: (1, 0), absent: ¦true)])])"#, "has no name");
}

#[test]
fn a_gates_ground_is_not_blamed_for_a_later_slip() {
    refused(&level(r#"Gate(name: "a", from: (2, 0), to: (2, 1), ground: '#' ¦on: true)"#, "", ""), "expected a comma");
}

#[test]
fn each_text_and_list_has_a_limit() {
    let long = |most: usize| format!("\"{}¦é\"", "é".repeat(most));
    rule_refused(&format!("(then: [Say({})])", long(2000)), "2,000 characters");
    rule_refused(&format!("(then: [Ask(\"?\", [({}, \"flag\")])])", long(120)), "120 characters");
    rule_refused(r#"(then: [Ask("?", ¦[])])"#, "no answers");
    rule_refused(
        &format!("(then: [Ask(\"?\", [{0}¦{1}])])", r#"("a", "flag"),"#.repeat(6), r#"("a", "flag")"#),
        "is 6",
    );
    refused(&level("", "", &format!("intro: {}, flags: [{}]", long(10_000), long(64))), "10,000 characters");
    refused(&level("", "", "min_players: ¦5"), "1 to 4 players");
    for (list, most) in [("props", 20_000), ("flags", 20_000), ("rules", 20_000), ("when", 100_000), ("then", 100_000)]
    {
        let refusal = Level::from_ron(&format!("({list}: [{}", "0,".repeat(most + 1))).unwrap_err();
        assert!(refusal.to_string().contains(&format!("the limit is {}", crate::parse::grouped(most))), "{list}");
    }
    let areas: Vec<_> = (0..101).map(|name| format!("Area(name: \"{name}\", from: (0, 0), to: (9999, 0))")).collect();
    let areas = areas.join(",");
    let wide = format!("(chunks: [(rows: [\"@>{}\"], props: [{areas}])])", ".".repeat(9998));
    assert!(Level::from_ron(&wide).unwrap_err().to_string().contains("1,000,000 tiles"));
}

#[test]
fn a_tuning_file_cannot_use_a_levels_words() {
    let marked =
        r#"(boons: [(name: "a", about: "", now: [¦Checkpoint], rules: [(when: [¦On("b")], then: [Say("")])])])"#;
    let source = Source::new("tuning.ron", &marked.replace('¦', ""));
    assert_places(&Tuning::of(Difficulty::Normal).changed_by(&source).unwrap_err(), marked, "a night has none");
}

#[test]
fn a_gate_that_nothing_opens_and_a_switch_that_nothing_reads_are_warned_of() {
    warned(&level(PROPS, OPENS, ""), "");
    let marked = level(&PROPS.replace("Lever", "¦Lever").replace("Gate", "¦Gate"), "", r#"flags: [¦"flag"]"#);
    warned(&marked.replace("@=====", "@====¦="), "nothing opens the gate `gate`");
    let ask = r#"(then: [Ask("?", [("a", "yes"), ("b", "no")])]), (when: [On("yes")], then: [Heal(1)])"#;
    warned(&level(r#"Brazier(name: "lamp", at: (1, 1))"#, ask, r#"flags: ["yes", "no"]"#), "");
}

#[test]
fn a_rule_that_can_never_begin_is_followed_through_chains() {
    let chain = r#"(when: [On("lever"), ¦On("a")], then: [TurnOn("b")]), (when: [¦On("b")], then: [TurnOn("a")])"#;
    let flags = r#"flags: ["a", "b"]"#;
    warned(&level(PROPS, &format!("{OPENS}, {chain}"), flags), "the rules that turn it on can never begin either");
    let started = format!(r#"{OPENS}, {}, (when: [On("gate")], then: [TurnOn("a")])"#, chain.replace('¦', ""));
    warned(&level(PROPS, &started, flags), "");
    warned(&level(PROPS, &format!(r#"{OPENS}, (when: [On("gate"), Lit, ¦Off("gate")])"#), ""), "contradicts");
}

#[test]
fn a_lever_behind_its_own_gate_is_out_of_reach() {
    let props = r#"¦Lever(name: "lever", at: (11, 1)), ¦Gate(name: "gate", from: (5, 0), to: (5, 1))"#;
    let marked = level(props, &OPENS.replace("[On", "[¦On"), "").replace("@=====", "@====¦=");
    warned(&marked, "nobody can get to `lever`");
}

#[test]
fn other_slips_with_props_are_warned_of() {
    let more = |prop| level(&format!("{PROPS}, {prop}"), OPENS, "");
    warned(&more(r#"¦Gate(name: "b", from: (5, 1), to: (6, 1), on: true)"#), "shares a tile");
    warned(&more(r#"¦Gate(name: "b", from: (8, 1), to: (9, 1), on: true)"#), "solid even when it is open");
    warned(&more(r#"¦Figure(name: "b", at: (2, 1), art: "doll", on: false)"#), "never appears");
    warned(&more(r#"Note(name: "b", at: (2, 1), text: "¦{jmup}")"#), "did you mean `jump`?");
    warned(&level("", "(then: [¦Howl(Behind)])", ""), "this howl never comes");
}

#[test]
fn a_creature_that_is_tied_to_its_place_cannot_be_sent() {
    for kind in ["Weaver, patrol: [(2, 0), (2, 1)]", "Wisp"] {
        let area = r#"Area(name: "there", from: (7, 0), to: (7, 1))"#;
        let enemy = format!(r#"enemies: [Enemy(name: "it", at: (2, 1), kind: {kind})], props:"#);
        refused(
            &level(area, r#"(then: [Send(¦"it", "there")])"#, "").replace("props:", &enemy),
            "cannot leave its place",
        );
    }
}
