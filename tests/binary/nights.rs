//! The night on the command line.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::runs::woodlands;

/// The trace of a game that the careful bot plays.
fn trace(home: &Path, args: &str) -> String {
    woodlands(home, &format!("sim --bot careful --trace trace {args}"));
    fs::read_to_string(home.join("trace")).unwrap()
}

#[track_caller]
fn assert_wrong_call(args: &str, why: &str) {
    let output = crate::command(tempfile::tempdir().unwrap().path(), args).output().unwrap();
    assert!(output.status.code() == Some(2) && String::from_utf8_lossy(&output.stderr).contains(why), "{output:?}");
}

#[test]
fn ignoring_a_creature_costs_the_careful_bot_health() {
    let home = tempfile::tempdir().unwrap();
    let [careful, heedless] = ["", "--ignore Owl"].map(|args| {
        let trace = trace(home.path(), &format!("tutorial-owl {args}"));
        serde_json::from_str::<Value>(trace.lines().last().unwrap()).unwrap()["players"][0]["hp"].as_u64().unwrap()
    });
    assert!(careful == 100 && heedless < 100, "{careful}, {heedless}");
}

#[test]
fn only_the_careful_bot_ignores_and_only_a_kind_that_there_is() {
    assert_wrong_call("sim night --bot careful --ignore Owel", "did you mean `Owl`?");
    assert_wrong_call("sim night --bot novice --ignore Owl", "only the careful bot");
}

#[test]
fn a_written_night_plays_as_the_generated_one_at_its_depth_and_with_any_lantern() {
    let home = tempfile::tempdir().unwrap();
    let [plain, deep, candlelit] = [("", ""), ("--depth 7", ""), ("", "--lantern candle")].map(|(depth, lantern)| {
        woodlands(home.path(), &format!("gen night --seed 9 {depth} -o nine.ron"));
        let [generated, written] = [format!("night {depth}"), "nine.ron".to_owned()]
            .map(|level| trace(home.path(), &format!("{level} {lantern} --seed 9 --ticks 900")));
        assert!(generated == written, "{depth}{lantern}");
        fs::remove_file(home.path().join("nine.ron")).unwrap();
        written
    });
    assert!(plain != deep && plain != candlelit);
}

#[test]
fn a_depth_or_a_lantern_that_cannot_be_is_a_wrong_call_that_says_why() {
    assert_wrong_call("gen night --seed 1 --depth 11", "0..=10");
    assert_wrong_call("sim night --bot careful --depth 11", "0..=10");
    assert_wrong_call("sim tutorial --bot careful --depth 1", "only the night");
    assert_wrong_call("sim night --bot careful --lantern torch", "bullseye");
}

#[test]
fn a_users_own_level_named_night_takes_that_name() {
    let home = tempfile::tempdir().unwrap();
    let play = || woodlands(home.path(), "sim night --bot reckless --seed 1 --ticks 60");
    assert!(!play().starts_with("Escaped"));
    fs::create_dir(home.path().join("levels")).unwrap();
    fs::write(home.path().join("levels/night.ron"), r#"Level(chunks: [Chunk(rows: ["@===>"])])"#).unwrap();
    assert!(play().starts_with("Escaped"));
}
