//! The real binary in a pseudo-terminal: it plays, and gives the terminal back on every way out.

use tempfile::TempDir;

use crate::pty::Terminal;

const CTRL_C: &str = "\x03";
const CTRL_Z: &str = "\x1a";

fn home() -> TempDir {
    let home = TempDir::new().unwrap();
    std::fs::write(home.path().join("trail.ron"), r#"Level(chunks: [Chunk(rows: ["@=====>"])])"#).unwrap();
    home
}

/// A game in which time is running.
fn playing(home: &TempDir) -> Terminal {
    started(Terminal::run(home.path(), "play trail.ron"))
}

fn started(mut terminal: Terminal) -> Terminal {
    terminal.wait_for("first key").press("x").wait_until(|terminal| !terminal.shows("first key"));
    let taken = ["alternate screen", "cursor", "mouse", "keyboard", "other keys", "focus", "wrap", "colour", "raw"];
    assert_eq!(terminal.changed_modes(), taken);
    terminal
}

#[track_caller]
fn ends_restored(terminal: &mut Terminal) {
    assert_eq!((terminal.status(), terminal.changed_modes()), (0, vec![]));
}

#[test]
fn a_level_is_played_to_its_end_and_the_terminal_is_restored() {
    let home = home();
    let mut terminal = playing(&home);
    terminal.press("D").wait_for("Escaped");
    // The ending screen ignores keys at first, so Esc is repeated. In this form it cannot merge with the next key.
    terminal.wait_until(|terminal| terminal.press("\x1b[27u").shows("Levels"));
    ends_restored(terminal.press("q"));
}

#[test]
fn the_picture_goes_by_the_flag_then_the_setting_then_the_terminal() {
    for (colours, settings, flags, has_pixels) in [
        ("truecolor", "()", "", true),
        ("", "()", "", false),
        ("", "()", "--picture pixels", true),
        ("", "(picture: Pixels)", "", true),
        ("truecolor", "(picture: Glyphs)", "", false),
        ("truecolor", "(picture: Pixels)", "--picture glyphs", false),
        ("truecolor", "(picture: Pixels)", "--color 256", false),
        ("truecolor", "()", "--picture pixels --ascii", false),
    ] {
        let home = home();
        std::fs::write(home.path().join("settings.ron"), settings).unwrap();
        let terminal = Terminal::run_with(home.path(), &format!("play trail.ron {flags}"), &[("COLORTERM", colours)]);
        let mut terminal = started(terminal);
        assert_ne!(terminal.shows("@→") || terminal.shows("@>"), has_pixels, "{colours}, {settings}, {flags}");
        assert!(terminal.has_true_colour() || !has_pixels);
        ends_restored(terminal.press(CTRL_C));
    }
}

#[test]
fn a_watched_level_is_reloaded_after_an_error_and_a_save_by_renaming() {
    let home = home();
    let path = home.path().join("trail.ron");
    let spare = home.path().join("spare");
    let mut terminal = Terminal::run(home.path(), "play trail.ron --watch");
    terminal.wait_for("first key");
    std::fs::write(&path, "Level(").unwrap();
    terminal.wait_for("cannot be played yet");
    std::fs::write(&spare, r#"Level(name: "Mended", chunks: [Chunk(rows: ["@==>"])])"#).unwrap();
    std::fs::rename(spare, path).unwrap();
    ends_restored(terminal.wait_for("Mended: time waits").press(CTRL_C));
}

#[test]
fn the_daily_run_has_the_utc_date_for_its_seed() {
    let today = || jiff::Timestamp::now().strftime("%Y%m%d").to_string();
    let home = home();
    let before = today();
    let mut terminal = Terminal::run(home.path(), "play --daily --turns");
    terminal.wait_for("first key").press("x").wait_until(|terminal| !terminal.shows("first key"));
    ends_restored(terminal.press(CTRL_C));
    let listed = String::from_utf8(crate::command(&home, "sessions").output().unwrap().stdout).unwrap();
    assert!([before, today()].iter().any(|date| listed.contains(&format!("seed {date}"))), "{listed}");
}

#[test]
fn a_daily_runs_line_is_printed_once_the_terminal_is_restored() {
    // One day's run in turn mode, left off the path: the Watcher comes for one who waits there.
    let home = home();
    let sample = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/daily-1.session");
    std::fs::copy(sample, home.path().join("daily.session")).unwrap();
    let mut terminal = Terminal::run(home.path(), "resume daily.session");
    terminal.wait_for("first key").wait_until(|terminal| terminal.press("xxxxxxxx").shows("You died"));
    ends_restored(terminal.press(CTRL_C));
    assert!(terminal.shows("Woodlands 2026-12-26: 0% (Watcher)") && terminal.shows(", turns"));
    assert!(!terminal.shows("esc menu"));
}

#[test]
fn a_tuning_from_standard_input_holds_for_every_game() {
    let home = home();
    let mut terminal = Terminal::run_piping(home.path(), "(player: (health: 77))", "play trail.ron --tuning -");
    terminal.wait_for(" 77 ").press("p").wait_for("Paused").press("sssss\r").wait_for("Levels");
    assert!(!terminal.shows(" 77 "));
    terminal.press("s\r").wait_for("Into the night").press("\r").wait_for("first key").wait_for(" 77 ");
}

#[test]
fn ctrl_c_restores_the_terminal() {
    ends_restored(playing(&home()).press(CTRL_C));
}

#[test]
fn a_signal_to_end_restores_the_terminal() {
    for signal in ["TERM", "HUP", "INT"] {
        let home = home();
        let mut terminal = playing(&home);
        terminal.signal(signal);
        ends_restored(&mut terminal);
    }
}

#[test]
fn ctrl_z_gives_the_terminal_back_and_the_game_returns_paused() {
    for job in [r#""$0" play trail.ron"#, r#"sh -c '"$0" play trail.ron; exit' "$0""#] {
        let home = home();
        let script = format!("set -m; {job}; echo In the shell; read line; fg");
        let mut terminal = started(Terminal::run_script(home.path(), &script));
        assert_eq!(terminal.press(CTRL_Z).wait_for("In the shell").changed_modes(), [""; 0]);
        ends_restored(terminal.press("\r").wait_for("Paused").press(CTRL_C));
    }
}

#[test]
fn without_job_control_ctrl_z_only_pauses() {
    let home = home();
    for script in [r#"exec "$0" play trail.ron"#, r#""$0" play trail.ron; exit"#] {
        ends_restored(
            started(Terminal::run_script(home.path(), script)).press(CTRL_Z).wait_for("Paused").press(CTRL_C),
        );
    }
}

#[test]
fn reports_still_on_their_way_at_quitting_do_not_reach_the_shell() {
    const ANSWER: &str = "\x1b[?62c";
    let home = home();
    let script = r#""$0" play trail.ron; echo In the shell; read line; echo "It read ${#line} bytes"; read line"#;
    let mut terminal = started(Terminal::run_script(home.path(), script));
    terminal.press(ANSWER).press(CTRL_C).wait_until(|terminal| !terminal.changed_modes().contains(&"mouse"));
    terminal.press("\x1b[<35;10;5M").press(ANSWER).wait_for("In the shell").press("ls\r").wait_for("It read 2 bytes");
}

#[test]
fn esc_pauses_alone_and_in_one_read_with_a_key() {
    let home = home();
    for keys in ["\x1b", "\x1bd"] {
        playing(&home).press(keys).wait_for("Paused");
    }
}

#[test]
fn losing_focus_pauses() {
    playing(&home()).press("\x1b[O").wait_for("Paused");
}

#[test]
fn the_numpads_5_without_num_lock_swallows_no_later_key() {
    let home = home();
    for five in ["\x1b[E", "\x1bOE", "\x1b[1;2E", "\x1b[1;1:3E"] {
        playing(&home).press(&format!("{five}p")).wait_for("Paused");
    }
}

#[test]
fn a_cyrillic_key_walks_as_text_and_under_the_kitty_protocol() {
    let home = home();
    for keys in ["В", "\x1b[120;1:3u\x1b[1074::100;65u"] {
        playing(&home).press(keys).wait_for("Escaped");
    }
}

#[test]
fn a_setting_changed_by_mouse_is_there_at_the_next_start() {
    let home = home();
    let mut terminal = playing(&home);
    terminal.press("p").wait_for("Paused").press("\x1b[<0;40;12M").wait_for("100%").press("a").wait_for("90%");
    ends_restored(terminal.press(CTRL_C));
    playing(&home).press("pss\r").wait_for("90%");
}

/// All that is written for a game, its help, its pause and its end.
fn written(args: &str, variables: &[(&str, &str)]) -> String {
    let home = home();
    let mut terminal = Terminal::run_with(home.path(), &format!("play trail.ron {args}"), variables);
    terminal.wait_for("first key").press("?").wait_for("walk diagonally").press("xp").wait_for("Paused");
    ends_restored(terminal.press("pD").wait_for("Escaped").press(CTRL_C));
    String::from_utf8(terminal.written).unwrap()
}

#[test]
fn ascii_and_a_c_locale_write_only_7_bit_bytes() {
    assert!(written("--ascii", &[]).is_ascii() && written("", &[("LC_ALL", "C")]).is_ascii());
    assert!(!written("", &[]).is_ascii());
}

#[test]
fn no_color_writes_no_colour_unless_the_option_asks_for_it() {
    let has_colour = |written: String| {
        let is_a_number = |it: char| it.is_ascii_digit() || it == ';';
        let codes = written.split("\x1b[").filter(|code| code.trim_start_matches(is_a_number).starts_with('m'));
        let mut numbers = codes.flat_map(|code| code.split('m').take(1)).flat_map(|code| code.split(';'));
        numbers.any(|number| matches!(number.parse(), Ok(30..=38 | 40..=48 | 90..=107)))
    };
    assert!(!has_colour(written("", &[("NO_COLOR", "1")])));
    assert!(has_colour(written("--color 16", &[("NO_COLOR", "1")])));
}

#[test]
fn the_game_ends_when_its_terminal_closes() {
    assert_eq!(playing(&home()).close(), 0);
}

#[test]
fn play_without_a_terminal_says_so() {
    let home = home();
    let ran = crate::command(&home, "play trail.ron").output().unwrap();
    assert_eq!((ran.status.code(), ran.stdout.len()), (Some(2), 0));
    assert!(String::from_utf8_lossy(&ran.stderr).contains("needs a terminal"));
}

const EDITED_LEVEL: &str = "// Mine.\r\nLevel(chunks: [Chunk(rows: [\"@====>\", \"......\"])])\r\n";

#[test]
fn the_editors_unsaved_work_survives_kill_9() {
    let home = tempfile::tempdir().unwrap();
    let file = home.path().join("mine.ron");
    std::fs::write(&file, EDITED_LEVEL).unwrap();
    let is_kept = |_: &mut Terminal| {
        let copies = std::fs::read_dir(home.path().join("unsaved")).unwrap().flatten().map(|copy| copy.path());
        copies
            .filter(|copy| copy.extension().is_some_and(|it| it == "ron"))
            .flat_map(std::fs::read_to_string)
            .any(|it| it.contains("~....."))
    };
    let mut terminal = Terminal::run(home.path(), "edit mine.ron");
    terminal.wait_for("no problems").press("\x1b[B~ ").wait_for("*mine.ron").wait_until(is_kept).signal("KILL");
    terminal.status();
    assert_eq!(std::fs::read_to_string(&file).unwrap(), EDITED_LEVEL);

    let mut terminal = Terminal::run(home.path(), "edit mine.ron");
    assert_eq!(terminal.wait_for("Your unsaved work is back").press("s").wait_for("Saved").press("q").status(), 0);
    assert_eq!(std::fs::read_to_string(&file).unwrap(), EDITED_LEVEL.replace("......", "~....."));
    assert!(terminal.changed_modes().is_empty());
}

#[test]
fn the_editor_refuses_a_file_that_is_no_level() {
    let home = tempfile::tempdir().unwrap();
    std::fs::write(home.path().join("notes.txt"), "Buy oil.").unwrap();
    assert_eq!(Terminal::run(home.path(), "edit notes.txt").wait_for("it is not a level").status(), 1);
    assert_eq!(std::fs::read_to_string(home.path().join("notes.txt")).unwrap(), "Buy oil.");
}
