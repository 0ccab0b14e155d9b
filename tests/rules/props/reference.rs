//! Holds `docs/rules.md` to the code: it names all that a file can say and nothing else, and its examples work.

use std::collections::BTreeSet;

use woodlands_core::common::{Content, Difficulty, SOUND_EFFECTS, Tuning, drawing_files};
use woodlands_core::parse::Source;
use woodlands_game::bots::BotName;
use woodlands_host::sim::BotTeam;

use super::*;

const PAGE: &str = include_str!("../../../docs/rules.md");
/// No name is anything like this, so the reader lists all that it knows.
const NONSENSE: &str = "zzzzzzzzzzzz";

fn section(title: &str) -> &'static str {
    PAGE.split("\n## ").find_map(|section| section.strip_prefix(title)?.strip_prefix('\n')).expect(title)
}

/// The first and last cells of each row, without their backticks.
fn rows(title: &str) -> Vec<(&'static str, &'static str)> {
    let row = |line: &'static str| {
        Some((line.strip_prefix("| `")?.split_once("` |")?.0, line.strip_suffix("` |")?.rsplit_once("| `")?.1))
    };
    section(title).lines().filter(|line| line.starts_with("| `")).map(|line| row(line).expect(line)).collect()
}

fn levels() -> impl Iterator<Item = &'static str> {
    PAGE.split("```ron\n").skip(1).filter_map(|block| block.split("```").next())
}

fn quoted(text: &str) -> BTreeSet<String> {
    text.split('`').skip(1).step_by(2).map(str::to_owned).collect()
}

/// The names that the reader offers in the place of [`NONSENSE`].
fn offered(report: &impl ToString) -> BTreeSet<String> {
    let report = report.to_string();
    quoted(report.lines().find_map(|line| line.split_once("expected one of")).expect(&report).1)
}

/// The page's first level, with something more at the start of one of its lists.
fn level_with(list: &str, entry: &str) -> Result<Level, woodlands_core::parse::Report> {
    let start = format!("{list}: [");
    Level::from_ron(&levels().next().unwrap().replacen(&start, &format!("{start}{entry},"), 1))
}

/// The word before the brackets, and the values in them.
fn call(text: &str) -> (&str, Vec<String>) {
    let source = Source::new("", text);
    let mut depth = 0;
    let mut values = Vec::new();
    let mut starts_value = false;
    for token in source.tokens() {
        values.extend(starts_value.then(|| token.to_owned()));
        depth += i32::from(matches!(token, "(" | "[")) - i32::from(matches!(token, ")" | "]"));
        starts_value = depth == 1 && matches!(token, "(" | ",");
    }
    (text.split(['(', ':']).next().unwrap(), values)
}

fn names(title: &str) -> BTreeSet<String> {
    rows(title).iter().map(|(signature, _)| call(signature).0.to_owned()).collect()
}

#[test]
fn it_has_every_condition_effect_and_perk_with_its_arguments_and_an_example() {
    for (title, field) in [("Conditions", "when"), ("Effects", "then"), ("Perks", "perks")] {
        let rule = |word: &str| level_with("rules", &format!("({field}: [{word}])"));
        assert_eq!(names(title), offered(&rule(NONSENSE).unwrap_err()), "{title}");
        for (signature, example) in rows(title) {
            assert_eq!((call(signature).0, call(signature).1.len()), (call(example).0, call(example).1.len()));
            rule(example).unwrap_or_else(|report| panic!("{report}"));
        }
    }
}

#[test]
fn it_has_every_prop_with_its_fields_and_an_example() {
    assert_eq!(names("Props"), offered(&level_with("props", NONSENSE).unwrap_err()));
    for (signature, example) in rows("Props") {
        let (name, fields) = call(signature);
        let known = offered(&level_with("props", &format!("{name}({NONSENSE}: 0)")).unwrap_err());
        assert_eq!((name, BTreeSet::from_iter(fields)), (call(example).0, known));
        level_with("props", example).unwrap_or_else(|report| panic!("{report}"));
    }
}

#[test]
fn it_has_every_field_of_a_rule_and_of_an_item() {
    let fields = |title| rows(title).iter().map(|&(_, example)| example).collect::<Vec<_>>().join(", ");
    let rule = |fields: &str| level_with("rules", &format!("({fields})"));
    let item =
        |fields: &str| Tuning::of(Difficulty::Normal).changed_by(&Source::new("", &format!("(items: [({fields})])")));
    let unknown = format!("{NONSENSE}: 0");
    assert_eq!(names("Rules"), offered(&rule(&unknown).unwrap_err()));
    assert_eq!(names("Items and boons"), offered(&item(&unknown).unwrap_err()));
    rule(&fields("Rules")).unwrap();
    item(&fields("Items and boons")).unwrap();
    for (field, example) in rows("Rules").into_iter().chain(rows("Items and boons")) {
        assert_eq!(field, call(example).0);
    }
}

#[test]
fn it_has_every_sound_and_drawing() {
    for (title, known) in
        [("Sounds", SOUND_EFFECTS.map(|(name, _)| name).to_vec()), ("Drawings", drawing_files::figure_names())]
    {
        let listed = quoted(section(title).trim().split_once("\n\n").unwrap().1);
        assert_eq!(listed, known.into_iter().map(str::to_owned).collect(), "{title}");
    }
}

#[test]
fn its_levels_have_no_warnings_and_careful_bots_win_them() {
    for text in levels() {
        let (level, warnings) = Level::check(&Source::new("rules.md", text), Content::built_in()).unwrap();
        assert_eq!(warnings.to_string(), "");
        let players = usize::from(level.plan().min_players);
        let mut game = Simulation::start(Setup { players, together: players > 1, ..Setup::new(&level, 0) });
        let mut team = BotTeam::new(BotName::Careful, game.server().players(), 0, None);
        while game.outcome().is_none() && game.ticks() < 30 * 60 {
            team.act(&mut game);
            game.advance();
        }
        let is_out = |client: &Client| client.view().me().ending.is_some_and(|end| end.outcome == Outcome::Escaped);
        assert!(game.clients().iter().all(is_out), "{text}");
    }
}
