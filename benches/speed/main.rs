//! Measures the game's speed against similar programs, in one run. Name a part to run it alone:
//! `cargo bench --features bench --bench speed -- sight`.

mod crowds;
mod editor;
#[path = "../../tests/binary/kitty.rs"]
mod kitty;
mod picture;
mod pty_process;
mod sight;
mod simulation;
mod sound;
#[path = "../../tests/binary/ssh.rs"]
mod ssh;
mod terminal;
mod together;
mod video;

use std::time::{Duration, Instant};

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

fn main() -> Outcome {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let parts: [(_, fn() -> Outcome); 12] = [
        ("sight", sight::run),
        ("simulation", simulation::run),
        ("crowds", crowds::run),
        ("sound", sound::run),
        ("picture", picture::run),
        ("terminal", terminal::run),
        ("image", terminal::image),
        ("video", video::run),
        ("editor", editor::run),
        ("together", together::run),
        ("spectators", together::spectators),
        ("endurance", together::endurance),
    ];
    for (name, run) in parts.into_iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|it| it == name)) {
        println!("\n{name}");
        run()?;
    }
    Ok(())
}

fn report(what: &str, figure: impl std::fmt::Display) {
    println!("  {what:<58}{figure}");
}

/// The time that `percent` of `times` are below.
fn percentile(mut times: Vec<Duration>, percent: usize) -> Duration {
    times.sort_unstable();
    times.get(times.len() * percent / 100).copied().unwrap_or_default()
}

/// The median time for one unit of work. `work` returns how many units it did.
fn median_each(samples: usize, mut work: impl FnMut() -> u32) -> Duration {
    let sample = |_| {
        let started = Instant::now();
        let units = work();
        started.elapsed() / units.max(1)
    };
    percentile((0..samples).map(sample).collect(), 50)
}
