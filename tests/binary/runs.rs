//! Generated runs and the samples of each format and the public API.

use std::path::Path;

use serde_json::Value;
use woodlands::{Difficulty, Level, Outcome, Session};

pub fn woodlands(home: &Path, args: &str) -> String {
    let output = crate::command(home, args).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{args}: {output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn tally(args: &str) -> Value {
    serde_json::from_str(&woodlands(tempfile::tempdir().unwrap().path(), &format!("sim --json {args}"))).unwrap()
}

#[test]
fn a_written_run_plays_as_the_generated_one() {
    let home = tempfile::tempdir().unwrap();
    woodlands(home.path(), "gen --seed 9 --difficulty cruel -o nine.ron");
    woodlands(home.path(), "check nine.ron");
    let save = |level: &str, file: &str| {
        woodlands(home.path(), &format!("sim {level} --seed 9 --bot careful --ticks 2000 --save {file}"));
        woodlands(home.path(), &format!("export {file} -o -"))
    };
    let events = save("nine.ron", "a.session");
    assert!(events.contains("EntityStateChange") && events == save("--difficulty cruel", "b.session"));
    assert_eq!(Level::load(home.path().join("nine.ron")).unwrap().name(), Level::generate(9, Difficulty::Cruel).name());
}

#[test]
fn careful_escapes_whole_runs_without_a_breach_and_their_sessions_verify() {
    let home = tempfile::tempdir().unwrap();
    let result = woodlands(home.path(), "sim --bot careful --seed 1 --runs 2 --audit --save runs");
    assert!(result.starts_with("2 runs: 2 escaped"), "{result}");
    assert_eq!(woodlands(home.path(), "verify runs/1.session runs/2.session").matches("ran the same").count(), 2);
    let file = home.path().join("runs/1.session");
    let minutes = f64::from(Session::open(&file).unwrap().ticks()) / 1800.0;
    assert!((8.0..15.0).contains(&minutes), "{minutes}");
    assert!(file.metadata().unwrap().len() as f64 <= 100_000.0 * minutes);
}

#[test]
fn a_lagged_party_of_careful_bots_escapes_without_a_breach_and_its_session_verifies() {
    let home = tempfile::tempdir().unwrap();
    let args = "sim --bot careful --together --players 2 --lag 150 --seed 1 --audit --save party --json";
    let result: Value = serde_json::from_str(&woodlands(home.path(), args)).unwrap();
    assert_eq!([&result["escaped"], &result["players"], &result["players_escaped"]], [1, 2, 2], "{result}");
    let ticks = Session::open(home.path().join("party")).unwrap().ticks();
    assert_eq!(woodlands(home.path(), "verify party"), format!("party: ok, {ticks} ticks ran the same\n"));
}

#[test]
fn a_written_run_for_a_party_plays_as_the_generated_one() {
    let home = tempfile::tempdir().unwrap();
    woodlands(home.path(), "gen --seed 9 --players 4 -o four.ron");
    woodlands(home.path(), "gen --seed 9 -o one.ron");
    let [generated, four, one] = ["", "four.ron", "one.ron"].map(|level| {
        woodlands(
            home.path(),
            &format!("sim {level} --seed 9 --bot novice --together --players 4 --ticks 30 --trace t"),
        );
        std::fs::read(home.path().join("t")).unwrap()
    });
    assert!(generated == four && generated != one);
}

#[test]
fn a_party_that_cannot_be_is_a_wrong_call_that_says_why() {
    let home = tempfile::tempdir().unwrap();
    for (args, why) in [
        ("--bot careful --players 2", "--together"),
        ("--bot careful --lag 150", "--together"),
        ("--bot careful --together --players 5", "1..=4"),
        ("--bot careful --together --players 0", "1..=4"),
        ("--bot careful --together --lag 1001", "1000"),
        ("--script a --together --players 2", "each --script is one player"),
        ("--script a --script a --script a --script a --script a --together", "at most 4"),
    ] {
        let output = crate::command(home.path(), &format!("sim {args}")).output().unwrap();
        assert!(output.status.code() == Some(2) && String::from_utf8_lossy(&output.stderr).contains(why), "{output:?}");
    }
}

#[test]
fn no_blind_habit_escapes_a_run() {
    for bot in ["reckless", "sprinter", "jumper", "spinner", "skirter", "shuttered"] {
        assert_eq!(tally(&format!("--bot {bot} --runs 2"))["died"], 2, "{bot}");
    }
}

/// These files are the samples of format 1. They are never made again.
#[test]
fn the_sample_sessions_open_and_replay_to_their_ends() {
    let samples = [
        ("the-long-stare", "The Long Stare", Outcome::Escaped),
        ("taken-by-flowers", "The Long Stare", Outcome::Died),
        ("a-whole-run", "Run 7", Outcome::Escaped),
    ];
    for (file, level, outcome) in samples {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("saves/{file}.session"));
        let session = Session::open(&path).unwrap();
        assert_eq!((session.level_name(), session.outcome(), session.is_damaged()), (level, Some(outcome), false));
        let mut replay = session.replay().unwrap();
        let (start, _) = replay.view().position();
        replay.seek(u32::MAX).unwrap();
        assert_eq!(
            (replay.view().tick() + 1, replay.view().health() == 0),
            (session.ticks(), outcome == Outcome::Died)
        );
        assert!(replay.view().position().0 > start + 20.0);
    }
}

/// A unit test runs every sample again, whatever its rules version.
#[test]
fn verify_tells_a_whole_sample_session_from_a_damaged_one() {
    for name in ["the-long-stare", "taken-by-flowers", "a-whole-run"] {
        let home = tempfile::tempdir().unwrap();
        let mut bytes = std::fs::read(format!("{}/saves/{name}.session", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let copy = home.path().join("copy");
        std::fs::write(&copy, &bytes).unwrap();
        assert_eq!(crate::command(&home, "verify copy").output().unwrap().status.code(), Some(0), "{name}");
        let middle = bytes.len() / 2;
        bytes[middle] ^= 1;
        std::fs::write(&copy, bytes).unwrap();
        assert_eq!(crate::command(&home, "verify copy").output().unwrap().status.code(), Some(1), "{name}");
    }
}

#[test]
fn the_sample_level_script_and_tuning_still_play() {
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples");
    let ran = crate::command(samples, "sim level-1.ron --script script-1.ron --tuning tuning-1.ron --trace -")
        .output()
        .unwrap();
    assert!(ran.status.success(), "{ran:?}");
    let trace = String::from_utf8(ran.stdout).unwrap();
    let [first, last] =
        [trace.lines().next(), trace.lines().last()].map(|line| serde_json::from_str::<Value>(line.unwrap()).unwrap());
    assert_eq!((&first["players"][0]["hp"], first["enemies"].as_array().unwrap().len()), (&70.into(), 14));
    assert_eq!(last["outcome"], "Escaped");
}
