//! `race` and `scores`, with sessions as a friend would send them.

use std::fs;

use serde_json::{Value, json};

use crate::pty::Terminal;
use crate::sessions::{home, only_session, run, says};

const OLD_RUN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/resumed-run-1.session");

#[test]
fn a_race_is_run_beside_each_ghost_and_is_recorded_with_them() {
    let home = home();
    says(&home, "sim trail.ron --script walk.ron --save gift.session", 0, "Escaped");
    let mut terminal = Terminal::run(home.path(), "race gift.session gift.session");
    terminal.wait_for("racing Ghost 1").wait_for("racing Ghost 2").press("D").wait_for("Practice, not counted");
    assert_eq!(terminal.press("\x03").status(), 0);
    fs::remove_file(home.path().join("gift.session")).unwrap();
    let race = only_session(&home);
    Terminal::run(home.path(), &format!("replay {}", race["name"].as_str().unwrap())).wait_for("Ghost 2");
}

#[test]
fn a_race_that_cannot_be_run_says_why() {
    let home = home();
    says(&home, "sim trail.ron --script walk.ron --save gift.session", 0, "Escaped");
    run(&home, "sim tutorial --bot careful --ticks 30 --save other.session");
    says(&home, "race gift.session other.session", 1, "not a game of the same level as gift");
    says(&home, "race trail.ron", 1, "trail.ron");
    says(&home, &format!("race {}", "gift.session ".repeat(5)), 2, "at most 4 ghosts");
    assert!(!home.path().join("saves").exists());
}

#[test]
fn scores_adds_a_session_once_and_goes_on_past_one_that_does_not_count() {
    let home = home();
    let listed =
        |options: &str| serde_json::from_str::<Value>(&run(&home, &format!("scores --json {options}")).1).unwrap();
    run(&home, "sim night --bot reckless --seed 7 --ticks 30 --save bot.session");
    fs::copy(OLD_RUN, home.path().join("old.session")).unwrap();
    let (status, said) = run(&home, "scores --add bot.session old.session");
    assert!(status == 1 && said.contains("a bot or a script played it") && said.contains("as unverified"), "{said}");
    says(&home, "scores --add old.session", 0, "it was added before");

    assert_eq!(listed(""), json!([]));
    let [entry]: [Value; 1] = serde_json::from_value(listed("--unverified")).unwrap();
    assert!(entry["score"] == 296 && entry["turns"] == true && entry["own"] == false, "{entry}");
    says(&home, "scores", 0, "Unverified, from other releases");
    says(&home, "scores --daily 2026-12-25", 0, "There are no scores yet");
    assert!(!home.path().join("progress.ron").exists());
}
