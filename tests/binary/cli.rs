//! The command line's contract.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

const FILES: [(&str, &str); 7] = [
    ("trail.ron", r#"Level(chunks: [Chunk(rows: ["@=====>"])])"#),
    ("bush.ron", r#"Level(chunks: [Chunk(rows: ["@====>", "B....."])])"#),
    ("flower.ron", r#"Level(chunks: [Chunk(rows: ["F..@==>"])])"#),
    ("bad.ron", "Level(chunks: [Chunk(rows: [\n    \"@==0=>\",\n])])"),
    ("walk.ron", "[(0, Move(E))]"),
    ("wait.ron", "[]"),
    ("slow.ron", "(player: (walk: 5))"),
];

/// A folder to run in, which holds `FILES`.
struct Folder(TempDir);

struct Ran {
    status: i32,
    out: String,
    err: String,
}

impl Folder {
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        for (name, text) in FILES {
            fs::write(folder.0.path().join(name), text).unwrap();
        }
        folder
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// The words of `line` are the arguments, but for a last `< FILE`.
    fn command(&self, line: &str) -> Command {
        let (args, input) = line.split_once(" < ").map_or((line, None), |(args, input)| (args, Some(input)));
        let mut command = crate::command(&self.0, args);
        command.stdin(input.map_or_else(Stdio::null, |name| File::open(self.0.path().join(name)).unwrap().into()));
        command
    }

    fn run(&self, line: &str) -> Ran {
        let output = self.command(line).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
    }
}

/// The standard output of a command that must succeed.
#[track_caller]
fn out(line: &str) -> String {
    let ran = Folder::new().run(line);
    assert_eq!(ran.status, 0, "{}", ran.err);
    ran.out
}

/// The standard error of a command that must fail with `status`, and print no result.
#[track_caller]
fn err(status: i32, line: &str) -> String {
    let ran = Folder::new().run(line);
    assert_eq!((ran.status, ran.out.as_str()), (status, ""), "{line}: {}", ran.err);
    ran.err
}

fn lines(line: &str) -> Vec<Value> {
    out(line).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn summary(args: &str) -> Value {
    serde_json::from_str(&out(&format!("sim {args} --json"))).unwrap()
}

#[test]
fn the_help_of_every_command_gives_examples() {
    let help = out("--help");
    let listed = help.lines().skip_while(|&line| line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let commands: Vec<_> = listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next()).collect();
    assert!(commands.contains(&"resume"), "{help}");
    for command in commands.into_iter().filter(|&command| command != "help") {
        assert!(out(&format!("{command} --help")).contains("Examples:"), "{command}");
    }
}

#[test]
fn the_help_names_all_that_can_be_exported_or_tuned() {
    let help = out("export --help");
    let summary = help.lines().next().unwrap();
    for format in ["asciicast", "GIF", "WAV", "JSON lines", "level"] {
        assert!(summary.contains(format), "{summary}");
    }
    assert!(out("sim --help").contains("numbers, items and boons"));
}

#[test]
fn every_listed_level_runs_by_its_name_from_any_folder() {
    let listing = out("levels");
    let names: Vec<_> = listing.lines().filter_map(|line| line.split_whitespace().next()).collect();
    assert!(names.contains(&"the-long-stare"), "{listing}");
    for name in names {
        assert_eq!(summary(&format!("{name} --script walk.ron --ticks 600 --audit"))["runs"], 1);
    }
}

#[test]
fn a_trace_has_a_line_for_each_tick_and_ends_with_the_outcome() {
    let trace = lines("sim trail.ron --script walk.ron --trace -");
    let (last, before) = trace.split_last().unwrap();
    assert!(trace.iter().enumerate().all(|(tick, line)| line["tick"] == tick));
    assert!(before.iter().all(|line| line["outcome"].is_null()));
    assert_eq!(last["outcome"], "Escaped");
    assert_eq!(summary("trail.ron --script walk.ron")["ticks"], trace.len());
}

#[test]
fn a_trace_line_has_the_documented_fields() {
    let expected = json!({
        "tick": 0,
        "players": [{"id": 0, "x": 7.0, "y": 1.0, "hp": 100, "hiding": false, "airborne": false, "snared": false,
                     "drag": null, "mind": 0, "controlled": false}],
        "enemies": [{"id": 1, "kind": "FlowerTrap", "state": "Arming", "x": 1.0, "y": 1.0, "observed": false}],
        "outcome": null,
    });
    assert_eq!(lines("sim flower.ron --script wait.ron --ticks 1 --trace - --json"), [expected]);
}

#[test]
fn a_trace_is_the_same_bytes_every_time_in_a_file_or_a_pipe() {
    let folder = Folder::new();
    let sim = "sim the-long-stare --seed 7 --script walk.ron --ticks 300 --trace";
    assert!(folder.run(&format!("{sim} game.jsonl")).out.starts_with("Unfinished"));
    assert_eq!(folder.read("game.jsonl").lines().count(), 300);
    assert_eq!(folder.read("game.jsonl"), out(&format!("{sim} -")));
}

#[test]
fn each_script_drives_a_player_from_the_tick_that_it_names() {
    let first = &lines("sim trail.ron --script wait.ron --script walk.ron --ticks 1 --trace -")[0]["players"];
    assert_eq!((&first[0]["x"], &first[1]["x"]), (&json!(1.0), &json!(1.3333)));
}

#[test]
fn a_death_is_a_result_and_not_a_failure() {
    let result = summary("flower.ron --script wait.ron");
    assert_eq!((&result["died"], &result["deaths"]), (&json!(1), &json!({"FlowerTrap": 1})));
}

#[test]
fn a_game_is_left_unfinished_after_thirty_minutes() {
    let expected = json!({"runs": 1, "escaped": 0, "died": 0, "unfinished": 1, "ticks": 54_000, "deaths": {}});
    assert_eq!(summary("trail.ron --script wait.ron"), expected);
}

#[test]
fn runs_add_up_the_seeds_from_the_first_on() {
    let game = "bush.ron --script wait.ron --ticks 200";
    let all = summary(&format!("{game} --seed 5 --runs 12"));
    let each: Vec<_> = (5..17).map(|seed| summary(&format!("{game} --seed {seed}"))).collect();
    for field in ["runs", "died", "unfinished", "ticks"] {
        assert_eq!(all[field], each.iter().map(|one| one[field].as_u64().unwrap()).sum::<u64>(), "{field}");
        assert_ne!(all[field], 0, "{field}");
    }
    assert_eq!(all["deaths"], json!({"GigglingBush": all["died"]}));
}

#[test]
fn no_progress_bar_goes_to_a_pipe() {
    let ran = Folder::new().run("sim trail.ron --script walk.ron --runs 50");
    assert!(ran.out.starts_with("50 runs: 50 escaped"), "{}", ran.out);
    assert_eq!(ran.err, "");
}

#[test]
fn tuning_and_difficulty_change_the_game() {
    let ticks = |args: &str| summary(args)["ticks"].as_u64().unwrap();
    // The goal's tile is 11 studs off, which at 5 studs a second is 66 ticks.
    assert_eq!(ticks("trail.ron --script walk.ron --tuning slow.ron"), 66);
    assert!(ticks("flower.ron --script wait.ron --difficulty Cruel") < ticks("flower.ron --script wait.ron"));
    assert!(out("--tuning slow.ron sim trail.ron --script walk.ron").contains("66 ticks"));
}

#[test]
fn a_dash_reads_standard_input() {
    let from_files = out("sim trail.ron --script walk.ron");
    assert_eq!(out("sim - --script walk.ron < trail.ron"), from_files);
    assert_eq!(out("sim trail.ron --script - < walk.ron"), from_files);
}

#[test]
fn a_bad_file_exits_1_with_its_name_line_column_cause_and_fix() {
    let said = err(1, "sim bad.ron --script walk.ron");
    for part in ["bad.ron:2:9", "\"@==0=>\"", "unknown glyph `0`", "did you mean `o`"] {
        assert!(said.contains(part), "{said}");
    }
    assert!(!said.contains('\u{1b}'), "a pipe gets no colour");
    assert!(err(1, "sim trail.ron --script slow.ron").contains("slow.ron:1:"));
    assert!(err(1, "sim trail.ron --script walk.ron --tuning walk.ron").contains("walk.ron:1:"));
    assert!(err(1, "sim gone.ron --script walk.ron").contains("gone.ron: cannot read it"));
    assert!(err(1, "sim trail.ron --script walk.ron --trace gone/game.jsonl").contains("gone/game.jsonl"));
}

#[test]
fn a_near_miss_of_a_level_gets_the_name_that_was_meant() {
    assert!(err(1, "sim the-long-stair --script walk.ron").contains("did you mean `the-long-stare`?"));
}

#[test]
fn a_wrong_call_exits_2_and_names_the_cause() {
    for (line, cause) in [
        ("dance", "dance"),
        ("sim trail.ron", "--script"),
        ("sim trail.ron --script walk.ron --runs 0", "--runs"),
        ("sim trail.ron --script walk.ron --difficulty hard", "gentle, normal, cruel"),
        ("sim trail.ron --script walk.ron --runs 2 --trace -", "one game"),
        ("sim trail.ron --script walk.ron --runs 2 --seed 18446744073709551615", "largest seed"),
        ("sim - --script -", "standard input"),
    ] {
        assert!(err(2, line).contains(cause), "{line}");
    }
}

#[test]
fn a_trace_never_overwrites_an_input_nor_an_old_file_for_a_bad_level() {
    let folder = Folder::new();
    assert_eq!(folder.run("sim trail.ron --script walk.ron --trace ./walk.ron").status, 2);
    assert_eq!(folder.run("sim bad.ron --script wait.ron --trace walk.ron").status, 1);
    assert_eq!(folder.read("walk.ron"), "[(0, Move(E))]");
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let folder = Folder::new();
    let mut command = folder.command("sim trail.ron --script wait.ron --trace -");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(first.starts_with("{\"tick\":0,"));
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn help_has_examples_and_completions_know_the_options() {
    for line in ["--help", "sim --help", "completions --help"] {
        assert!(out(line).contains("Examples:"), "{line}");
    }
    assert!(out("completions bash").contains("--audit"));
}
