//! Tests of the real binary with a fake sound server that is missing, silent, or dies.

use std::io::BufReader;
use std::os::unix::net::{UnixListener, UnixStream};

use pulseaudio::protocol::{self, Command, MAX_VERSION};
use tempfile::TempDir;

use crate::pty::Terminal;

fn home() -> TempDir {
    let home = TempDir::new().unwrap();
    std::fs::write(home.path().join("trail.ron"), r#"Level(chunks: [Chunk(rows: ["@==>"])])"#).unwrap();
    home
}

/// Runs the game outside any SSH login, with `server` in its home as the only socket.
fn run_locally(home: &TempDir, args: &str) -> Terminal {
    let socket = format!("unix:{}", home.path().join("server").display());
    let variables = [("SSH_CONNECTION", ""), ("SSH_CLIENT", ""), ("SSH_TTY", ""), ("PULSE_SERVER", &socket)];
    Terminal::run_with(home.path(), args, &variables)
}

fn listening(home: &TempDir) -> UnixListener {
    let server = UnixListener::bind(home.path().join("server")).unwrap();
    server.set_nonblocking(true).unwrap();
    server
}

fn caller(server: &UnixListener, terminal: &mut Terminal) -> UnixStream {
    let mut caller = None;
    terminal.wait_until(|_| {
        caller = server.accept().ok();
        caller.is_some()
    });
    caller.unwrap().0
}

/// From a game, by way of the pause menu.
fn open_settings_at_the_volume(terminal: &mut Terminal) {
    terminal.press("p").wait_for("Settings").press("jj\r").wait_for("Volume").press("kk");
}

#[test]
fn with_no_server_only_settings_says_why_it_is_silent() {
    let home = home();
    let mut terminal = run_locally(&home, "play trail.ron");
    terminal.wait_for("first key").press("x").wait_until(|it| !it.shows("first key"));
    assert!(!terminal.shows("sound"));
    open_settings_at_the_volume(&mut terminal);
    terminal.wait_for("no PulseAudio or PipeWire").press("\x03");
    assert_eq!(terminal.status(), 0);
}

#[test]
fn a_server_that_starts_in_mid_game_is_called() {
    let home = home();
    let mut terminal = run_locally(&home, "play trail.ron");
    terminal.wait_for("first key").press("x").wait_until(|it| !it.shows("first key"));
    let mut line = BufReader::new(caller(&listening(&home), &mut terminal));
    assert!(matches!(protocol::read_command_message(&mut line, MAX_VERSION).unwrap().1, Command::Auth(_)));
}

#[test]
fn the_game_goes_on_while_its_server_says_nothing_and_after_it_dies() {
    let home = home();
    let server = listening(&home);
    let mut terminal = run_locally(&home, "play trail.ron");
    terminal.wait_for("first key").press("x");
    let mut line = BufReader::new(caller(&server, &mut terminal));
    assert!(matches!(protocol::read_command_message(&mut line, MAX_VERSION).unwrap().1, Command::Auth(_)));
    open_settings_at_the_volume(&mut terminal);
    drop(line);
    terminal.wait_until(|it| it.press("kj").shows("has gone away")).press("\x03");
    assert_eq!(terminal.status(), 0);
}

#[test]
fn a_muted_game_never_calls_the_server() {
    let home = home();
    let server = listening(&home);
    let mut terminal = run_locally(&home, "play trail.ron --mute");
    terminal.wait_for("first key").press("x");
    open_settings_at_the_volume(&mut terminal);
    terminal.wait_for("because of --mute").press("\x03");
    assert!(terminal.status() == 0 && server.accept().is_err());
}
