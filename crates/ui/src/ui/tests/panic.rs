//! A panic in a real terminal. No input causes one, so this test runs itself in a pseudo-terminal,
//! with a screen that does.

use std::io::Read;
use std::path::Path;
use std::sync::mpsc;

use portable_pty::{CommandBuilder, PtySize, native_pty_system};
use woodlands_output::render::canvas::Canvas;
use woodlands_session::session::Session;

use super::*;
use crate::ui::screens::{Next, Screen};

const HOME: &str = "WOODLANDS_TEST_PANICS_IN";
/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_mins(1);

struct Fault;

impl Screen for Fault {
    fn input(&mut self, _: UiEvent, _: &mut Context) -> Next {
        Next::Stay
    }

    fn draw(&mut self, _: &mut Canvas, _: &Context) {
        panic!("a fault in a screen");
    }
}

/// Plays for less than a block of ticks, so that only the way out can save them.
fn play_and_panic(home: &Path) {
    let context = Context::new(Folders::under(home), Settings::default(), GLYPHS, None);
    let new_game = NewGame { setup: Setup::new(&clearing(&[]), 1), origin: None, takes_turns: false };
    let mut player = in_clearing(&[]);
    player.app = App::new(context, StartScreen::Play(new_game));
    player.press("x").wait(350).app.push_screen(Fault);
    crate::ui::show(&mut player.app).unwrap();
}

#[test]
fn a_panic_gives_the_terminal_back_before_its_message_and_saves_the_session() {
    if let Some(home) = std::env::var_os(HOME) {
        return play_and_panic(home.as_ref());
    }
    let home = TempDir::new().unwrap();
    let pty = native_pty_system().openpty(PtySize::default()).unwrap();
    let line_modes = || pty.master.get_termios().unwrap().local_flags;
    let modes_at_first = line_modes();
    let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
    command.args(["--nocapture", "a_panic_gives_the_terminal_back"]);
    command.env(HOME, home.path());
    command.env("TERM", "xterm-kitty");
    for name in ["STY", "TERM_PROGRAM", "TMUX"] {
        command.env_remove(name);
    }
    let mut child = pty.slave.spawn_command(command).unwrap();
    drop(pty.slave);
    // The end may be reported while a program's last bytes are still on their way, so read to the end twice.
    let reader = Read::chain(pty.master.try_clone_reader().unwrap(), pty.master.try_clone_reader().unwrap());
    let (sender, output) = mpsc::channel();
    std::thread::spawn(move || sender.send(std::io::read_to_string(reader).unwrap()));
    let written = output.recv_timeout(PATIENCE).inspect_err(|_| child.kill().unwrap()).expect("the game never ended");
    assert!(!child.wait().unwrap().success());

    let (before_message, _) = written.split_once("a fault in a screen").expect(&written);
    let modes = [
        ("?1049h", "?1049l"),
        ("?25l", "?25h"),
        ("?1003h", "?1003l"),
        ("?1004h", "?1004l"),
        ("?2004h", "?2004l"),
        ("[>", "[<"),
    ];
    for (taken, given_back) in modes {
        assert!(before_message.split_once(taken).unwrap().1.contains(given_back), "{taken} in {written:?}");
    }
    assert!(before_message.split_once("?1049l").unwrap().1.contains("\x1b[c"), "it must wait for late answers");
    let (name, _) = written.split_once("t=t;").unwrap().1.split_once('\x1b').unwrap();
    let image_file = String::from_utf8(data_encoding::BASE64.decode(name.as_bytes()).unwrap()).unwrap();
    assert!(!Path::new(&image_file).exists());
    assert_eq!(line_modes(), modes_at_first);
    assert_eq!(Session::open(&Folders::under(home.path()).sessions().paths()[0]).unwrap().ticks(), 12);
}
