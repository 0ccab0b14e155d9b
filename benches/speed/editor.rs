//! Times a stroke in the editor against a key in the game, in a pseudo-terminal.

use std::time::Duration;

use crate::pty_process::PtyProcess;
use crate::{Outcome, percentile, report};

const WOODLANDS: &str = env!("CARGO_BIN_EXE_woodlands");
const SECOND: Duration = Duration::from_secs(1);
const SAMPLES: usize = 200;

pub fn run() -> Outcome {
    let folder = tempfile::tempdir()?;
    let [small, night] = ["small.ron", "night.ron"].map(|name| folder.path().join(name).to_string_lossy().into_owned());
    std::process::Command::new(WOODLANDS).args(["gen", "--seed", "1", "-o", &night]).output()?;
    for picture in ["pixels", "glyphs"] {
        let game = PtyProcess::start(WOODLANDS, &["play", "--seed", "1", "--picture", picture])?;
        game.drain(SECOND);
        game.press("x")?;
        report(&format!("{picture}, a key in the game"), latency(&game, 90, &["\x1b[A", "\x1b[B"])?);
        for (name, file) in [("a new level", &small), ("a whole night", &night)] {
            let editor = PtyProcess::start(WOODLANDS, &["edit", file, "--picture", picture])?;
            editor.drain(SECOND);
            editor.press("\x1b[B#")?;
            // A stroke and its undo each start a check. At the shorter gap the last one is still running.
            for (when, gap) in [("", 90), (", while checking", 5)] {
                report(&format!("{picture}, a stroke on {name}{when}"), latency(&editor, gap, &[" ", "u"])?);
            }
        }
    }
    Ok(())
}

fn latency(program: &PtyProcess, gap_millis: u64, keys: &[&str]) -> Outcome<String> {
    let mut times = Vec::new();
    for (count, key) in keys.iter().cycle().take(SAMPLES).enumerate() {
        program.drain(Duration::from_millis(gap_millis + count as u64 % 7));
        let pressed = program.press(key)?;
        times.push(program.answer(pressed, "")?);
    }
    Ok(format!("median {:.2?}, p99 {:.2?}", percentile(times.clone(), 50), percentile(times, 99)))
}
