//! The built-in levels, played by the bots.

use std::path::Path;

use serde_json::Value;

/// Every file in `data/levels`, so one that the game does not know by name fails too.
fn levels() -> Vec<String> {
    let inside =
        |folder: &Path| std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect::<Vec<_>>();
    let top = inside(concat!(env!("CARGO_MANIFEST_DIR"), "/data/levels").as_ref());
    let files = top.into_iter().flat_map(|path| if path.is_dir() { inside(&path) } else { vec![path] });
    let names = files.map(|file| file.file_stem().unwrap().to_str().unwrap().to_owned());
    let names: Vec<_> = names.filter(|name| name != "pack").collect();
    assert!(names.len() >= 12, "{names:?}");
    names
}

fn is_in_campaign(name: &str) -> bool {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("data/levels/campaign/{name}.ron")).exists()
}

/// The result of seeds 0 to `runs`, each audited, and given five minutes of play.
fn play(level: &str, bot: &str, runs: u64) -> Value {
    play_with(level, bot, runs, "--audit")
}

fn play_with(level: &str, bot: &str, runs: u64, flags: &str) -> Value {
    let home = tempfile::tempdir().unwrap();
    let line = format!("sim {level} --bot {bot} --runs {runs} --ticks 9000 --json {flags}");
    let output = crate::command(&home, &line).output().unwrap();
    assert!(output.status.success(), "{level}: {}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn whoever_uses_every_counter_escapes_every_level() {
    for level in levels() {
        let result = play(&level, "careful", 4);
        assert_eq!(result["escaped"], 4, "{level}: {result}");
    }
}

#[test]
fn whoever_only_walks_or_sprints_for_the_goal_dies_in_every_campaign_level() {
    for level in levels().iter().filter(|name| is_in_campaign(name)) {
        // It walks on seed 0 and sprints on seed 1.
        let result = play(level, "reckless", 2);
        assert_eq!(result["died"], 2, "{level}: {result}");
    }
}

#[test]
fn no_blind_habit_wins_any_campaign_level() {
    let mut wins = Vec::new();
    for level in levels().iter().filter(|name| is_in_campaign(name)) {
        for habit in ["sprinter", "jumper", "spinner", "skirter", "shuttered"] {
            wins.extend((play_with(level, habit, 2, "")["escaped"] != 0).then(|| format!("{habit} wins {level}")));
        }
    }
    assert!(wins.is_empty(), "{wins:#?}");
}

#[test]
fn the_byways_have_no_warning_and_no_blind_habit_gets_through_one() {
    let home = tempfile::tempdir().unwrap();
    let checked = crate::command(&home, "check byways").output().unwrap();
    assert!(checked.status.success() && checked.stderr.is_empty(), "{}", String::from_utf8_lossy(&checked.stderr));
    for number in 1..=6 {
        for habit in ["reckless", "sprinter", "jumper", "spinner", "skirter", "shuttered"] {
            // A death goes back to a checkpoint, so most of these games never end. The longest trail takes 35 s to walk.
            let line = format!("sim byways/{number} --bot {habit} --ticks 1800 --json");
            let result: Value = serde_json::from_slice(&crate::command(&home, &line).output().unwrap().stdout).unwrap();
            assert_eq!(result["escaped"], 0, "{line}");
        }
    }
}

#[test]
fn the_first_lesson_cannot_be_lost() {
    assert_eq!(play("tutorial", "reckless", 2)["escaped"], 2);
    assert_eq!(play("tutorial", "random", 2)["died"], 0);
}
