//! The image picture, in a pseudo-terminal that answers as kitty does.

use std::path::PathBuf;

use tempfile::TempDir;

use crate::kitty::Kitty;
use crate::pty::Terminal;

const CTRL_C: &str = "\x03";
const PLAY: &str = "play trail.ron";
const TRUE_COLOUR: (&str, &str) = ("COLORTERM", "truecolor");

fn home() -> TempDir {
    let home = TempDir::new().unwrap();
    std::fs::write(home.path().join("trail.ron"), r#"Level(chunks: [Chunk(rows: ["@=====>"])])"#).unwrap();
    home
}

fn kitty(terminal: &mut Terminal) -> &mut Kitty {
    terminal.kitty.get_or_insert_default()
}

fn has_image(terminal: &mut Terminal) -> bool {
    !kitty(terminal).images.is_empty()
}

/// A game in which time is running, and an image shows.
fn playing(mut terminal: Terminal) -> Terminal {
    terminal.wait_until(has_image).press("x").wait_until(|terminal| !terminal.shows("first key"));
    terminal
}

/// The files that a process has made for its terminal.
fn files_of(process: u32) -> Vec<PathBuf> {
    let prefix = format!("tty-graphics-protocol-woodlands-{process}-");
    let entries = ["/dev/shm".into(), std::env::temp_dir()].into_iter().flat_map(std::fs::read_dir).flatten().flatten();
    entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(&prefix)).map(|it| it.path()).collect()
}

/// Stops answering, until the game has sent all that it will.
fn stall(terminal: &mut Terminal) {
    let process = terminal.id();
    let start = terminal.written.len();
    terminal.is_stalled = true;
    terminal.wait_until(|terminal| terminal.written[start..].ends_with(b"\x1b[5n"));
    assert!((1..=2).contains(&files_of(process).len()));
}

#[track_caller]
fn has_left_nothing(terminal: &mut Terminal) {
    assert_eq!(terminal.changed_modes(), [""; 0]);
    assert!(!has_image(terminal) && !kitty(terminal).files.iter().any(|file| file.exists()));
}

#[test]
fn the_image_is_the_default_and_follows_the_window_and_the_picture_key() {
    let home = home();
    let mut terminal = playing(Terminal::run(home.path(), PLAY));
    // A tile is two columns here.
    assert_eq!(kitty(&mut terminal).frames[0], [960, 576, 80, 24]);
    assert!(!terminal.has_true_colour(), "a background hides the image");
    terminal.resize(100, 30).wait_until(|terminal| kitty(terminal).frames.last().unwrap()[2..] == [100, 30]);
    terminal.press("v").wait_until(|terminal| !has_image(terminal) && terminal.has_true_colour());
    terminal.press("v").wait_for("@→").press("v").wait_until(has_image);
    assert_eq!(terminal.press("D").wait_for("Escaped").press(CTRL_C).status(), 0);
    has_left_nothing(&mut terminal);
}

#[test]
fn a_menu_over_a_still_picture_sends_no_image() {
    let home = home();
    let mut terminal = playing(Terminal::run(home.path(), PLAY));
    terminal.press("p").wait_for("Paused").press("s").wait_until(|terminal| !terminal.shows("› Walk on"));
    let frames = kitty(&mut terminal).frames.len();
    terminal.press("w").wait_for("› Walk on").press("s").wait_until(|terminal| !terminal.shows("› Walk on"));
    assert!(has_image(&mut terminal) && kitty(&mut terminal).frames.len() == frames);
}

#[test]
fn a_terminal_that_cannot_take_our_files_gets_blocks() {
    let home = home();
    for (variable, is_asked) in [(("SSH_TTY", "/dev/pts/1"), true), (("TERM", "tmux-256color"), false)] {
        let mut terminal = Terminal::run_with(home.path(), "play trail.ron --picture image", &[TRUE_COLOUR, variable]);
        let process = terminal.id();
        kitty(&mut terminal).is_remote = true;
        terminal
            .wait_for("first key")
            .wait_until(|terminal| terminal.has_true_colour() && files_of(process).is_empty());
        assert_eq!(terminal.press(CTRL_C).status(), 0);
        assert_eq!(kitty(&mut terminal).files.len(), usize::from(is_asked));
    }
}

#[test]
fn a_terminal_that_begins_to_refuse_images_gets_blocks() {
    let home = home();
    let mut terminal = playing(Terminal::run_with(home.path(), PLAY, &[TRUE_COLOUR]));
    kitty(&mut terminal).is_remote = true;
    terminal.wait_until(|terminal| terminal.has_true_colour() && !has_image(terminal));
}

#[test]
fn a_stalled_terminal_has_two_files_at_most_and_the_picture_comes_back() {
    let home = home();
    let mut terminal = playing(Terminal::run(home.path(), PLAY));
    stall(&mut terminal);
    let frames = kitty(&mut terminal).frames.len();
    terminal.is_stalled = false;
    terminal.wait_until(|terminal| kitty(terminal).frames.len() > frames + 2);
    assert!(!terminal.shows("Paused"), "an answer acted as a key");
}

#[test]
fn no_way_out_leaves_a_file_or_an_image_even_from_a_stall() {
    for signal in ["", "TERM", "HUP"] {
        let home = home();
        let mut terminal = playing(Terminal::run(home.path(), PLAY));
        stall(&mut terminal);
        if signal.is_empty() {
            terminal.press(CTRL_C);
        } else {
            terminal.signal(signal);
        }
        terminal.wait_until(|terminal| !terminal.changed_modes().contains(&"mouse"));
        assert_eq!(files_of(terminal.id()), [] as [PathBuf; 0]);
        terminal.is_stalled = false;
        assert_eq!(terminal.status(), 0);
        has_left_nothing(&mut terminal);
    }
}

#[test]
fn ctrl_z_takes_the_image_away_until_the_game_returns_and_no_answer_reaches_the_shell() {
    let home = home();
    let script = r#"set -m; "$0" play trail.ron; echo In the shell; until [ -e go ]; do sleep 0.1; done; fg
        echo It has ended; read line; echo "It read <$line>""#;
    let mut terminal = playing(Terminal::run_script(home.path(), script));
    has_left_nothing(terminal.press("\x1a").wait_for("In the shell"));
    std::fs::write(home.path().join("go"), "").unwrap();
    terminal.wait_for("Paused").wait_until(has_image).press("p").press(CTRL_C);
    has_left_nothing(terminal.wait_for("It has ended").press("ls\r").wait_for("It read <ls>"));
}

#[test]
fn the_files_of_a_killed_game_are_deleted_by_the_next() {
    let home = home();
    let mut killed = playing(Terminal::run(home.path(), PLAY));
    let process = killed.id();
    stall(&mut killed);
    killed.signal("KILL");
    killed.status();
    playing(Terminal::run(home.path(), PLAY));
    assert_eq!(files_of(process), [] as [PathBuf; 0]);
}
