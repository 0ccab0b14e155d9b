//! Times the real binary in a pseudo-terminal, and tetro-tui for comparison if that is on `PATH`.

use std::time::{Duration, Instant};

use crate::pty_process::{PtyProcess, USUAL, Window};
use crate::{Outcome, percentile, report};

const SECOND: Duration = Duration::from_secs(1);

/// A program to measure, with how to start a game in it and how to make it redraw.
struct Subject {
    name: &'static str,
    program: &'static str,
    /// The flags of every start.
    flags: &'static [&'static str],
    /// Text that its first screen shows.
    first_screen: &'static str,
    play: (&'static [&'static str], &'static [&'static str]),
    /// Two keys to press in turn, each with what its answer contains.
    keys: [(&'static str, &'static str); 2],
}

const GLYPHS: Subject = Subject {
    name: "glyphs",
    program: env!("CARGO_BIN_EXE_woodlands"),
    flags: &["--picture", "glyphs"],
    first_screen: "Settings",
    play: (&["play", "--seed", "1"], &["x"]),
    keys: [("\x1b[A", "↑"), ("\x1b[B", "↓")],
};

const PIXELS: Subject = Subject { name: "pixels", flags: &[], keys: [("\x1b[A", ""), ("\x1b[B", "")], ..GLYPHS };

const IMAGE: Subject = Subject { name: "image", keys: [("\x1b[A", "a=T"), ("\x1b[B", "a=T")], ..PIXELS };

const TETRO: Subject = Subject {
    name: "tetro-tui",
    program: "tetro-tui",
    flags: &[],
    first_screen: "Quit",
    play: (&[], &["\r", "\r"]),
    keys: [("\x1b[D", ""), ("\x1b[C", "")],
};

impl Subject {
    fn start(&self, window: Window, args: &[&str]) -> Outcome<PtyProcess> {
        let window = Window { has_images: self.name == IMAGE.name, ..window };
        PtyProcess::start_in(window, self.program, &[args, self.flags].concat())
    }

    fn say(&self, what: &str, figure: impl std::fmt::Display) {
        report(&format!("{}, {what}", self.name), figure);
    }
}

pub fn run() -> Outcome {
    for subject in [&PIXELS, &GLYPHS] {
        measure(subject)?;
        walking(subject, USUAL)?;
        late_in_a_run(subject)?;
    }
    walking(&PIXELS, Window { cols: 240, rows: 67, ..USUAL })?;
    on_a_slow_line(&PIXELS)?;
    report("cat, key to screen", bare_echo()?);
    report("Brogue, output while walking (a stated figure)", "65 kB/s");
    measure(&TETRO).unwrap_or_else(|error| report("tetro-tui was not measured", error));
    Ok(())
}

/// The image picture, in a terminal that answers as kitty does.
pub fn image() -> Outcome {
    measure(&IMAGE)?;
    for (cols, rows) in [(80, 24), (120, 40), (240, 67)] {
        walking(&IMAGE, Window { cols, rows, ..USUAL })?;
    }
    Ok(())
}

fn measure(subject: &Subject) -> Outcome {
    let starts = (0..21).map(|_| subject.start(USUAL, &[]).and_then(|it| it.answer(it.started, subject.first_screen)));
    subject.say("first frame", format!("{:.2?}", percentile(starts.collect::<Outcome<_>>()?, 50)));

    let menu = subject.start(USUAL, &[])?;
    menu.drain(SECOND);
    subject.say("in its menu", menu.idle(3 * SECOND));

    let game = subject.start(USUAL, subject.play.0)?;
    for key in subject.play.1 {
        game.drain(SECOND / 2);
        game.press(key)?;
    }
    game.drain(SECOND);
    subject.say("standing in play", game.idle(10 * SECOND));
    subject.say("key to screen", latency(&game, subject.keys)?);
    Ok(())
}

fn latency(program: &PtyProcess, keys: [(&str, &str); 2]) -> Outcome<String> {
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
    let cat = PtyProcess::start("sh", &["-c", "stty raw -echo; echo ready; exec cat"])?;
    cat.answer(cat.started, "ready")?;
    latency(&cat, [("a", "a"), ("b", "b")])
}

/// Follows a run's first, peaceful chunks by the arrow in the status bar.
struct Walker {
    game: PtyProcess,
    screen: vt100::Parser,
    bytes: usize,
}

impl Walker {
    fn start(subject: &Subject, window: Window) -> Outcome<Self> {
        let game = subject.start(window, subject.play.0)?;
        let mut screen = vt100::Parser::new(window.rows.try_into()?, window.cols.try_into()?, 0);
        screen.process(&game.drain(2 * SECOND));
        Ok(Self { game, screen, bytes: 0 })
    }

    fn walk(&mut self, time: Duration) -> Outcome {
        let started = Instant::now();
        while started.elapsed() < time {
            let bar = self.screen.screen().rows(0, u16::MAX).next().unwrap_or_default();
            let mut keys = "↑↗→↘↓↙←↖".chars().zip(["w", "e", "d", "c", "s", "z", "a", "q"]);
            self.game.press(keys.find(|&(arrow, _)| bar.contains(arrow)).ok_or("the game is not showing")?.1)?;
            self.watch(SECOND / 30);
        }
        Ok(())
    }

    fn watch(&mut self, time: Duration) {
        let output = self.game.drain(time);
        self.screen.process(&output);
        self.bytes += output.len();
    }

    /// Presses a key, and returns how long `text` takes to appear or disappear.
    fn wait_for(&mut self, key: &str, text: &str, shows: bool) -> Outcome<Duration> {
        let pressed = self.game.press(key)?;
        while self.screen.screen().contents().contains(text) != shows {
            if pressed.elapsed() > 5 * SECOND {
                return Err(format!("no answer to {key:?}").into());
            }
            self.watch(SECOND / 1000);
        }
        Ok(pressed.elapsed())
    }
}

fn walking(subject: &Subject, window: Window) -> Outcome {
    let mut walker = Walker::start(subject, window)?;
    let started = Instant::now();
    let cpu = walker.game.cpu();
    let frames_before = walker.game.frames().len();
    walker.walk(10 * SECOND)?;
    let time = started.elapsed();
    let cpu = walker.game.cpu().saturating_sub(cpu).div_duration_f64(time) * 100.0;
    let rate = walker.bytes as f64 / time.as_secs_f64() / 1000.0;
    subject.say(&format!("walking at {}×{}", window.cols, window.rows), format!("CPU {cpu:.1} %, {rate:.1} kB/s"));
    if let shown @ [.., [width, height, ..]] = &walker.game.frames()[frames_before..] {
        let rate = shown.len() as f64 / time.as_secs_f64();
        subject.say("its images", format!("{rate:.1} a second, the last {width}×{height}"));
    }
    walker.game.press("p")?;
    walker.game.drain(SECOND);
    subject.say("paused", walker.game.idle(3 * SECOND));
    Ok(())
}

/// Turns the lantern and releases it while walking. It waits for the hint on the row that is painted last.
fn on_a_slow_line(subject: &Subject) -> Outcome {
    let mut walker = Walker::start(subject, Window { rate: Some(50_000), ..USUAL })?;
    let mut times = Vec::new();
    walker.walk(2 * SECOND)?;
    for (key, shows) in [("\x1b[A", true), ("r", false)].into_iter().cycle().take(40) {
        times.push(walker.wait_for(key, "look ahead", shows)?);
        walker.walk(SECOND / 5)?;
    }
    let median = percentile(times.clone(), 50);
    let worst = percentile(times, 99);
    subject.say("key to screen at 50 kB/s, walking", format!("median {median:.0?}, worst {worst:.0?}"));
    Ok(())
}

/// Resumes a bot's run near its end, with the whole forest explored.
fn late_in_a_run(subject: &Subject) -> Outcome {
    let folder = tempfile::tempdir()?;
    let session = folder.path().join("late.session").to_string_lossy().into_owned();
    let arguments = "sim --bot careful --seed 7 --ticks 17500 --save".split(' ');
    std::process::Command::new(subject.program).args(arguments).arg(&session).output()?;
    let game = subject.start(USUAL, &["resume", &session])?;
    game.answer(game.started, "first key")?;
    game.press("x")?;
    game.drain(SECOND);
    subject.say("resumed late in a run", game.idle(3 * SECOND));
    Ok(())
}
