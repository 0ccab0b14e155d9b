//! The real binary in a pseudo-terminal, with a home folder of its own.

use std::io::{Read, Write};
use std::path::Path;
use std::process::Command;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::kitty::Kitty;

/// Only a failing test waits this long.
const TEST_TIMEOUT: Duration = Duration::from_mins(1);
const POLL_INTERVAL: Duration = Duration::from_millis(20);

pub struct Terminal {
    game: Game,
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
    pub written: Vec<u8>,
    modes_at_first: String,
    /// What answers the game's queries. Without it nothing does.
    pub kitty: Option<Kitty>,
    /// Whether `kitty` is given no output for now, and how much it has been given.
    pub is_stalled: bool,
    fed: usize,
}

/// Ends the process if the test does not.
struct Game(Box<dyn Child + Send + Sync>);

impl Terminal {
    /// Runs `woodlands` at 80×24 in `home`, which is also its `WOODLANDS_HOME`.
    pub fn run(home: &Path, args: &str) -> Self {
        Self::run_with(home, args, &[])
    }

    /// The same, with more variables in its environment.
    pub fn run_with(home: &Path, args: &str, variables: &[(&str, &str)]) -> Self {
        let mut command = CommandBuilder::new(crate::WOODLANDS);
        command.args(args.split_whitespace());
        Self::start(home, command, variables)
    }

    /// The same, with a text on its standard input.
    pub fn run_piping(home: &Path, text: &str, args: &str) -> Self {
        let mut command = CommandBuilder::new("sh");
        command.args(["-c", &format!(r#"echo "$1" | "$0" {args}"#), crate::WOODLANDS, text]);
        Self::start(home, command, &[])
    }

    /// Runs a shell's script, in which `$0` is the game.
    pub fn run_script(home: &Path, script: &str) -> Self {
        let mut command = CommandBuilder::new("sh");
        command.args(["-c", script, crate::WOODLANDS]);
        Self::start(home, command, &[])
    }

    fn start(home: &Path, mut command: CommandBuilder, variables: &[(&str, &str)]) -> Self {
        let pty = native_pty_system().openpty(PtySize { rows: 24, cols: 80, ..PtySize::default() }).unwrap();
        let modes_at_first = line_modes(pty.master.as_ref());
        command.cwd(home);
        command.env("WOODLANDS_HOME", home);
        command.env("TERM", "xterm-256color");
        command.env("LC_ALL", "C.UTF-8");
        command.env_remove("NO_COLOR");
        for name in ["COLORTERM", "STY", "TERM_PROGRAM", "TMUX", "WT_SESSION"] {
            command.env_remove(name);
        }
        // Keep tests away from real audio devices: the game is silent in an SSH login, and this socket does not exist.
        command.env("SSH_CONNECTION", "test");
        command.env("PULSE_SERVER", home.join("no-sound-server"));
        for (name, value) in variables {
            command.env(name, value);
        }
        Self {
            game: Game(pty.slave.spawn_command(command).unwrap()),
            keyboard: pty.master.take_writer().unwrap(),
            output: listen(pty.master.try_clone_reader().unwrap()),
            master: pty.master,
            parser: vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0),
            written: Vec::new(),
            modes_at_first,
            kitty: None,
            is_stalled: false,
            fed: 0,
        }
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).and_then(|()| self.keyboard.flush()).unwrap();
        self
    }

    pub fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.parser.screen_mut().set_size(rows.try_into().unwrap(), cols.try_into().unwrap());
        self.master.resize(PtySize { rows, cols, pixel_width: 10 * cols, pixel_height: 21 * rows }).unwrap();
        self
    }

    /// Sends the game a signal, such as `TERM`.
    pub fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    pub fn id(&self) -> u32 {
        self.game.0.process_id().unwrap()
    }

    /// The first row that begins with a text.
    pub fn row_from(&self, start: &str) -> String {
        self.parser.screen().rows(0, 80).map(|row| row.trim().to_owned()).find(|row| row.starts_with(start)).unwrap()
    }

    pub fn shows(&self, text: &str) -> bool {
        self.parser.screen().contents().contains(text)
    }

    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> &mut Self {
        self.wait_until(|terminal| terminal.shows(text))
    }

    #[track_caller]
    pub fn wait_until(&mut self, mut is_done: impl FnMut(&mut Self) -> bool) -> &mut Self {
        let started = Instant::now();
        while !is_done(self) {
            let is_open = self.read();
            assert!(
                is_open && started.elapsed() < TEST_TIMEOUT,
                "it never happened:\n{}",
                self.parser.screen().contents()
            );
        }
        self
    }

    /// Waits for the game to end, and gives its exit status.
    #[track_caller]
    pub fn status(&mut self) -> u32 {
        let started = Instant::now();
        while self.read() {
            assert!(started.elapsed() < TEST_TIMEOUT, "it never ended:\n{}", self.parser.screen().contents());
        }
        self.game.status()
    }

    /// Closes the terminal under the game, and gives its exit status.
    pub fn close(mut self) -> u32 {
        // The listener lets go of its end at the next output, which Ctrl-L causes.
        self.output = mpsc::channel().1;
        self.press("\x0c");
        let Self { mut game, master, keyboard, .. } = self;
        drop((master, keyboard));
        game.status()
    }

    /// Whether the screen's first cell below the status bar has a true colour behind it.
    pub fn has_true_colour(&self) -> bool {
        self.parser.screen().cell(1, 0).is_some_and(|cell| matches!(cell.bgcolor(), vt100::Color::Rgb(..)))
    }

    /// The names of the modes that are not as the game found them.
    pub fn changed_modes(&self) -> Vec<&'static str> {
        let screen = self.parser.screen();
        let written = String::from_utf8_lossy(&self.written);
        let is_after = |on: &str, off: &str| written.rfind(on) > written.rfind(off);
        let modes = [
            ("alternate screen", screen.alternate_screen()),
            ("cursor", screen.hide_cursor()),
            ("mouse", screen.mouse_protocol_mode() != vt100::MouseProtocolMode::None),
            ("keyboard", written.matches("\x1b[>31u").count() != written.matches("\x1b[<1u").count()),
            ("other keys", is_after("\x1b[>4;2m", "\x1b[>4m")),
            ("focus", is_after("\x1b[?1004h", "\x1b[?1004l")),
            ("wrap", is_after("\x1b[?7l", "\x1b[?7h")),
            ("colour", screen.bgcolor() != vt100::Color::Default),
            ("raw", line_modes(self.master.as_ref()) != self.modes_at_first),
        ];
        modes.into_iter().filter_map(|(name, is_changed)| is_changed.then_some(name)).collect()
    }

    /// Takes in what the game has written. False once it can write no more.
    fn read(&mut self) -> bool {
        let output = self.output.recv_timeout(POLL_INTERVAL);
        if let Ok(bytes) = &output {
            self.parser.process(bytes);
            self.written.extend(bytes);
        }
        if let Some(kitty) = self.kitty.as_mut().filter(|_| !self.is_stalled) {
            let answers = kitty.feed(&self.written[self.fed..]);
            self.fed = self.written.len();
            // The game may have ended.
            self.keyboard.write_all(answers.as_bytes()).ok();
        }
        output != Err(RecvTimeoutError::Disconnected)
    }
}

impl Game {
    fn status(&mut self) -> u32 {
        let started = Instant::now();
        loop {
            if let Some(status) = self.0.try_wait().unwrap() {
                return status.exit_code();
            }
            assert!(started.elapsed() < TEST_TIMEOUT, "the game is still running");
            std::thread::sleep(POLL_INTERVAL);
        }
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        if matches!(self.0.try_wait(), Ok(None)) {
            self.0.kill().ok();
        }
    }
}

fn line_modes(master: &dyn MasterPty) -> String {
    let modes = master.get_termios().unwrap();
    format!("{:?}", (modes.input_flags, modes.output_flags, modes.local_flags))
}

fn listen(mut reader: Box<dyn Read + Send>) -> Receiver<Vec<u8>> {
    let (sender, output) = mpsc::channel();
    std::thread::spawn(move || {
        let mut bytes = [0; 4096];
        // The end may be reported while a program's last bytes are still on their way, so read to the end twice.
        for _ in 0..2 {
            while let Ok(count @ 1..) = reader.read(&mut bytes) {
                if sender.send(bytes[..count].to_vec()).is_err() {
                    return;
                }
            }
        }
    });
    output
}
