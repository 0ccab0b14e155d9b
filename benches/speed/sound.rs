//! What mixing costs, as a share of one core.

use std::hint::black_box;
use std::time::{Duration, Instant};

use woodlands::bench::{Mixing, careful, endless_chase};
use woodlands::{Action, Bot, Difficulty, Direction, Level, Simulation};

use crate::{Outcome, percentile, report};

pub fn run() -> Outcome {
    let mut bot: Box<dyn Bot> = careful(1);
    let run = Simulation::new(&Level::generate(1, Difficulty::Normal), 1);
    report("mixing a whole run", share(seconds(run, 3600, |game| bot.act(&game.view()))));
    let rows = ["F".repeat(40), "F".repeat(40), ".".repeat(40), format!("{0}@{0}>", "=".repeat(19))];
    let crowd = Level::from_ron(&format!("Level(watcher: false, chunks: [Chunk(rows: {rows:?})])"))?;
    let look_away = |_: &Simulation| vec![Action::Look(Direction::S)];
    report("mixing with 80 flowers chasing", share(seconds(endless_chase(&crowd), 30, look_away)));
    Ok(())
}

/// The time that it takes to mix each second of a game.
fn seconds(mut game: Simulation, most: usize, mut act: impl FnMut(&Simulation) -> Vec<Action>) -> Vec<Duration> {
    let mut mixing = Mixing::default();
    let mut seconds = Vec::new();
    while game.outcome().is_none() && seconds.len() < most {
        let tick = |_| {
            game.step(&act(&game));
            let started = Instant::now();
            black_box(mixing.tick(&game));
            started.elapsed()
        };
        seconds.push((0..30).map(tick).sum());
    }
    seconds
}

fn share(seconds: Vec<Duration>) -> String {
    let mean = seconds.iter().sum::<Duration>().as_secs_f64() / seconds.len() as f64;
    let busy = percentile(seconds, 99).as_secs_f64();
    format!("{:.2} % of a core; {:.2} % in a busy second", 100.0 * mean, 100.0 * busy)
}
