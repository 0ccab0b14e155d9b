//! The real binary in a 120×40 pseudo-terminal, beside tetro-tui if that is on `PATH`.
//! CPU and memory are read from Linux's `/proc`.

use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::{Outcome, percentile, report};

const SECOND: Duration = Duration::from_secs(1);

/// A program, and how to get it into play and to make it answer.
struct Subject {
    name: &'static str,
    program: &'static str,
    /// Text that its first screen shows.
    first_screen: &'static str,
    play: (&'static [&'static str], &'static [&'static str]),
    /// Two keys to press in turn, each with what its answer contains.
    keys: [(&'static str, &'static str); 2],
}

const WOODLANDS: Subject = Subject {
    name: "woodlands",
    program: env!("CARGO_BIN_EXE_woodlands"),
    first_screen: "Quit",
    play: (&["play", "--seed", "1"], &["x"]),
    keys: [("\x1b[A", "↑"), ("\x1b[B", "↓")],
};

const TETRO: Subject = Subject {
    name: "tetro-tui",
    program: "tetro-tui",
    first_screen: "Quit",
    play: (&[], &["\r", "\r"]),
    keys: [("\x1b[D", ""), ("\x1b[C", "")],
};

pub fn run() -> Outcome {
    measure(&WOODLANDS)?;
    walking()?;
    late_in_a_run()?;
    report("cat, key to screen", bare_echo()?);
    report("Brogue, output while walking (a stated figure)", "65 kB/s");
    measure(&TETRO).unwrap_or_else(|error| report("tetro-tui was not measured", error));
    Ok(())
}

fn measure(subject: &Subject) -> Outcome {
    let say = |what: &str, figure: String| report(&format!("{}, {what}", subject.name), figure);
    let starts = (0..21)
        .map(|_| Running::start(subject.program, &[]).and_then(|it| it.answer(it.started, subject.first_screen)));
    say("first frame", format!("{:.2?}", percentile(starts.collect::<Outcome<_>>()?, 50)));

    let menu = Running::start(subject.program, &[])?;
    menu.drain(SECOND);
    say("in its menu", menu.idle(3 * SECOND));

    let game = Running::start(subject.program, subject.play.0)?;
    for key in subject.play.1 {
        game.drain(SECOND / 2);
        game.press(key)?;
    }
    game.drain(SECOND);
    say("standing in play", game.idle(10 * SECOND));
    say("key to screen", latency(&game, subject.keys)?);
    Ok(())
}

fn latency(program: &Running, keys: [(&str, &str); 2]) -> Outcome<String> {
    let mut times = Vec::new();
    for (count, (key, answer)) in keys.into_iter().cycle().take(500).enumerate() {
        // Uneven gaps cannot fall in step with a frame clock.
        program.drain(Duration::from_millis(90 + count as u64 * 7 % 37));
        let pressed = program.press(key)?;
        times.push(program.answer(pressed, answer)?);
    }
    Ok(format!("median {:.2?}, p99 {:.2?}", percentile(times.clone(), 50), percentile(times, 99)))
}

/// How long this machine takes to wake any program and hear back from it.
fn bare_echo() -> Outcome<String> {
    let cat = Running::start("sh", &["-c", "stty raw -echo; echo ready; exec cat"])?;
    cat.answer(cat.started, "ready")?;
    latency(&cat, [("a", "a"), ("b", "b")])
}

/// Follows a run's first, peaceful chunks by the arrow in the status bar.
fn walking() -> Outcome {
    let (game, mut screen) =
        (Running::start(WOODLANDS.program, WOODLANDS.play.0)?, vt100::Parser::new(40.try_into()?, 120.try_into()?, 0));
    screen.process(&game.drain(SECOND / 2));
    let (started, mut bytes) = (Instant::now(), 0);
    while started.elapsed() < 10 * SECOND {
        let bar = screen.screen().rows(0, 120).next().unwrap_or_default();
        let key =
            "↑↗→↘↓↙←↖".chars().zip(["w", "e", "d", "c", "s", "z", "a", "q"]).find(|&(arrow, _)| bar.contains(arrow));
        game.press(key.ok_or("the game is not showing")?.1)?;
        let output = game.drain(SECOND / 30);
        screen.process(&output);
        bytes += output.len();
    }
    report(
        "woodlands, output while walking",
        format!("{:.1} kB/s", bytes as f64 / started.elapsed().as_secs_f64() / 1000.0),
    );
    game.press("p")?;
    game.drain(SECOND);
    report("woodlands, paused", game.idle(3 * SECOND));
    Ok(())
}

/// Resumes a bot's run near its end, with the whole forest explored.
fn late_in_a_run() -> Outcome {
    let folder = tempfile::tempdir()?;
    let session = folder.path().join("late.session").to_string_lossy().into_owned();
    let arguments = "sim --bot careful --seed 7 --ticks 17500 --save".split(' ');
    std::process::Command::new(WOODLANDS.program).args(arguments).arg(&session).output()?;
    let game = Running::start(WOODLANDS.program, &["resume", &session])?;
    game.answer(game.started, "first key")?;
    game.press("x")?;
    game.drain(SECOND);
    report("woodlands, resumed late in a run", game.idle(3 * SECOND));
    Ok(())
}

type Keyboard = Arc<Mutex<Box<dyn Write + Send>>>;

fn type_in(keyboard: &Keyboard, text: &str) -> std::io::Result<()> {
    keyboard.lock().unwrap_or_else(PoisonError::into_inner).write_all(text.as_bytes())
}

struct Running {
    child: Box<dyn Child + Send + Sync>,
    keyboard: Keyboard,
    output: Receiver<(Instant, Vec<u8>)>,
    started: Instant,
    _kept: (Box<dyn MasterPty + Send>, tempfile::TempDir),
}

impl Running {
    fn start(program: &str, args: &[&str]) -> Outcome<Self> {
        let (pty, home) =
            (native_pty_system().openpty(PtySize { rows: 40, cols: 120, ..PtySize::default() })?, tempfile::tempdir()?);
        let mut command = CommandBuilder::new(program);
        command.args(args);
        for name in ["HOME", "XDG_CONFIG_HOME", "WOODLANDS_HOME"] {
            command.env(name, home.path());
        }
        for (name, value) in [("TERM", "xterm-256color"), ("COLORTERM", "truecolor"), ("LC_ALL", "C.UTF-8")] {
            command.env(name, value);
        }
        command.env_remove("NO_COLOR");
        let (mut reader, (sender, output)) = (pty.master.try_clone_reader()?, mpsc::channel());
        let keyboard = Arc::new(Mutex::new(pty.master.take_writer()?));
        let replies = Arc::clone(&keyboard);
        std::thread::spawn(move || {
            let mut buffer = vec![0; 1 << 16];
            while let Ok(count @ 1..) = reader.read(&mut buffer) {
                sender.send((Instant::now(), buffer[..count].to_vec())).ok();
                // A program that asks what terminal this is would wait seconds for an answer.
                if buffer[..count].windows(3).any(|bytes| bytes == b"\x1b[c") {
                    type_in(&replies, "\x1b[?62;22c").ok();
                }
            }
        });
        let started = Instant::now();
        Ok(Self { child: pty.slave.spawn_command(command)?, keyboard, output, started, _kept: (pty.master, home) })
    }

    fn press(&self, key: &str) -> Outcome<Instant> {
        let pressed = Instant::now();
        type_in(&self.keyboard, key)?;
        Ok(pressed)
    }

    /// How long after `since` output with this text in it arrives.
    fn answer(&self, since: Instant, text: &str) -> Outcome<Duration> {
        let mut all = Vec::new();
        loop {
            let (arrived, bytes) = self.output.recv_timeout(5 * SECOND)?;
            all.extend(bytes);
            if arrived > since && String::from_utf8_lossy(&all).contains(text) {
                return Ok(arrived - since);
            }
        }
    }

    fn drain(&self, time: Duration) -> Vec<u8> {
        let end = Instant::now() + time;
        std::iter::from_fn(|| self.output.recv_timeout(end.checked_duration_since(Instant::now())?).ok())
            .flat_map(|(_, bytes)| bytes)
            .collect()
    }

    /// CPU, output and memory over some time without a key.
    fn idle(&self, time: Duration) -> String {
        let (before, bytes) = (self.cpu(), self.drain(time).len());
        let cpu = self.cpu().saturating_sub(before).div_duration_f64(time) * 100.0;
        let status = std::fs::read_to_string(self.folder() + "/status").unwrap_or_default();
        let memory = status
            .lines()
            .find_map(|line| line.strip_prefix("VmRSS:")?.trim_end_matches("kB").trim().parse::<f64>().ok());
        format!(
            "CPU {cpu:.2} %, {:.0} B/s, {:.1} MiB",
            bytes as f64 / time.as_secs_f64(),
            memory.unwrap_or(f64::NAN) / 1024.0
        )
    }

    fn cpu(&self) -> Duration {
        let threads = std::fs::read_dir(self.folder() + "/task").into_iter().flatten().flatten();
        let running = |thread: std::fs::DirEntry| {
            std::fs::read_to_string(thread.path().join("schedstat")).ok()?.split(' ').next()?.parse::<u64>().ok()
        };
        Duration::from_nanos(threads.filter_map(running).sum())
    }

    fn folder(&self) -> String {
        format!("/proc/{}", self.child.process_id().unwrap_or_default())
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}
