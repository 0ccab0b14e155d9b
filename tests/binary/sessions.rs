//! Sessions: what each way of ending keeps, and the commands.

use std::fs;

use serde_json::Value;
use tempfile::TempDir;

use crate::pty::Terminal;

pub fn home() -> TempDir {
    let home = TempDir::new().unwrap();
    fs::write(
        home.path().join("trail.ron"),
        r#"Level(name: "Trail", chunks: [Chunk(rows: ["@=====>"])], watcher: false)"#,
    )
    .unwrap();
    fs::write(home.path().join("walk.ron"), "[(30, Move(E))]").unwrap();
    home
}

/// The exit status, and both outputs.
pub fn run(home: &TempDir, args: &str) -> (i32, String) {
    let ran = crate::command(home, args).output().unwrap();
    (ran.status.code().unwrap(), String::from_utf8([ran.stdout, ran.stderr].concat()).unwrap())
}

#[track_caller]
pub fn says(home: &TempDir, args: &str, status: i32, text: &str) {
    let ran = run(home, args);
    assert!(ran.0 == status && ran.1.contains(text), "{ran:?}");
}

/// The one session in a home, which must verify.
pub fn only_session(home: &TempDir) -> Value {
    let [session]: [Value; 1] = serde_json::from_str(&run(home, "sessions --json").1).unwrap();
    says(home, &format!("verify {}", session["name"].as_str().unwrap()), 0, "ran the same");
    session
}

fn ticks(home: &TempDir) -> u64 {
    only_session(home)["ticks"].as_u64().unwrap()
}

/// A game in which a howl shows that 60 ticks have run. Only 48 of them fill whole blocks. The fire
/// keeps the player alive, however long the test takes.
fn two_seconds_in(home: &TempDir) -> Terminal {
    let level = r#"Level(chunks: [Chunk(rows: ["@=====>", "^TTTTTT"])], sweeps: [Sweep(after: 2, from: Behind)])"#;
    fs::write(home.path().join("howl.ron"), level).unwrap();
    let mut terminal = Terminal::run(home.path(), "play howl.ron");
    terminal.wait_for("first key").press("x").wait_for("A howl");
    terminal
}

#[test]
fn a_kill_loses_at_most_a_second_and_the_game_resumes() {
    let home = home();
    let mut terminal = two_seconds_in(&home);
    terminal.signal("KILL");
    terminal.status();
    assert!(ticks(&home) >= 60 - 30);
    Terminal::run(home.path(), "resume").wait_for("first key").press("D").wait_for("Escaped").press("\x03").status();
    assert_eq!(only_session(&home)["outcome"], "Escaped");
}

#[test]
fn ctrl_c_sigterm_and_a_closed_terminal_lose_nothing() {
    let ends: [fn(Terminal) -> u32; 3] = [
        |mut terminal| terminal.press("\x03").status(),
        |mut terminal| {
            terminal.signal("TERM");
            terminal.status()
        },
        Terminal::close,
    ];
    for end in ends {
        let home = home();
        assert_eq!(end(two_seconds_in(&home)), 0);
        assert!(ticks(&home) >= 60);
    }
}

#[test]
fn a_session_in_play_cannot_be_resumed_by_another_process() {
    let home = home();
    let mut first = two_seconds_in(&home);
    first.press("p").wait_for("Paused");
    assert_eq!(Terminal::run(home.path(), "resume").wait_for("another").status(), 1);
    assert_eq!(fs::read_dir(home.path().join("saves")).unwrap().count(), 1);
}

#[test]
fn an_unwritable_folder_is_said_and_the_game_goes_on() {
    let home = home();
    fs::write(home.path().join("saves"), "").unwrap();
    let mut terminal = Terminal::run(home.path(), "play trail.ron");
    terminal.wait_for("first key").press("x").wait_for("not being saved").press("D").wait_for("Escaped");
}

#[test]
fn a_saved_simulation_is_listed_and_verified_until_it_is_damaged() {
    let home = home();
    fs::create_dir(home.path().join("saves")).unwrap();
    says(&home, "sim trail.ron --script walk.ron --seed 18446744073709551615 --save saves/a.session", 0, "");
    let session = only_session(&home);
    assert!(session["name"] == "a" && session["level"] == "Trail" && session["outcome"] == "Escaped");
    assert_eq!(session["seed"], u64::MAX);
    assert_eq!(session["together"], false);
    let whole = fs::read(session["path"].as_str().unwrap()).unwrap();
    fs::write(home.path().join("cut"), &whole[..whole.len() - 1]).unwrap();
    says(&home, "verify a cut", 1, "damaged or cut short");
    says(&home, "verify trail.ron", 1, "not a Woodlands session");
    says(&home, "verify missing", 1, "no session or file named");
    says(&home, "verify", 2, "SESSION");
    says(&home, "resume a", 1, "has ended");
}

#[test]
fn a_saved_simulation_needs_one_tick_and_room_on_the_disk() {
    let home = home();
    says(&home, "sim trail.ron --script walk.ron --ticks 1 --save a", 0, "");
    says(&home, "sim trail.ron --script walk.ron --ticks 0 --save a", 2, "at least one tick");
    says(&home, "verify a", 0, "ran the same");
    #[cfg(target_os = "linux")]
    says(&home, "sim trail.ron --script walk.ron --save /dev/full", 1, "No space left");
}

#[test]
fn a_saved_simulation_is_practice_so_resuming_it_earns_nothing() {
    for players in ["", "--together --players 2"] {
        let home = home();
        fs::create_dir(home.path().join("saves")).unwrap();
        says(&home, format!("sim --bot careful --ticks 5 --save saves/a.session {players}").trim_end(), 0, "");
        assert_eq!(only_session(&home)["practice"], true);
    }
}
