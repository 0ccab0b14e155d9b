//! `check --solve`: lets the careful bot try a level on several seeds.

use std::collections::BTreeMap;
use std::fmt;

use crate::bots::BotName;
use crate::cli::output;
use crate::common::EnemyKind;
use crate::grid::{Ticks, Tile};
use crate::level::Level;
use crate::parse::{Finding, counted};
use crate::protocol::Outcome;
use crate::server::Setup;
use crate::sim::Simulation;

const SEEDS: u64 = 8;
/// An attempt's time limit is `SPARE_TIME` plus `WALK_TIME_FACTOR` times a plain walk down the trail.
const SPARE_TIME: Ticks = Ticks::seconds(120);
const WALK_TIME_FACTOR: u32 = 8;

/// How each seed's game ended.
pub struct SolveAttempts(Vec<SolveAttempt>);

struct SolveAttempt {
    seed: u64,
    is_won: bool,
    time: Ticks,
    at: Tile,
    killer: Option<EnemyKind>,
}

impl SolveAttempts {
    pub fn play(setup: &Setup) -> Self {
        let trail = &setup.level.layout().map.trail;
        let walk = setup.tuning.player.walk.time_for(trail.along(trail.last()));
        // A tuning may set the speed to zero, so the limit is capped at a day.
        let limit = (SPARE_TIME + Ticks(walk.0.saturating_mul(WALK_TIME_FACTOR))).min(Ticks::seconds(86_400));
        let bar = output::progress_bar(SEEDS, "seeds");
        Self(bar.wrap_iter(0..SEEDS).map(|seed| SolveAttempt::play(Setup { seed, ..setup.clone() }, limit)).collect())
    }

    /// If no attempt won, returns one error for each cause of failure, at the place where it first happened.
    pub fn blame(&self, level: &Level, leg: usize) -> Vec<Finding> {
        let mut ends = BTreeMap::<_, Vec<&SolveAttempt>>::new();
        for attempt in &self.0 {
            ends.entry(attempt.killer).or_default().push(attempt);
        }
        let is_lost = !self.0.iter().any(|attempt| attempt.is_won);
        ends.values().filter(|_| is_lost).map(|alike| alike[0].blame(level, leg, alike.len())).collect()
    }
}

impl SolveAttempt {
    fn play(setup: Setup, limit: Ticks) -> Self {
        let seed = setup.seed;
        let mut game = Simulation::start(setup);
        let is_won = game.play(BotName::Careful.bot(seed).as_mut(), limit.0) == Some(Outcome::Escaped);
        let view = game.view();
        Self {
            seed,
            is_won,
            time: game.now(),
            at: view.at().tile(),
            killer: view.me().ending.and_then(|end| end.killer),
        }
    }

    fn blame(&self, level: &Level, leg: usize, alike: usize) -> Finding {
        let map = &level.layouts()[leg].map;
        let chunk = map.chunk_at(self.at, 0).unwrap_or(0);
        let corner = map.regions[chunk].bounds.corner;
        let fate = self.killer.map_or("was stuck".to_owned(), |killer| format!("was killed by a {killer:?}"));
        let cause = format!(
            "the careful bot {fate} on {}; on seed {} at ({}, {}) in chunk {chunk}, after {:.1} s",
            counted(alike, "seed"),
            self.seed,
            self.at.col - corner.col,
            self.at.row - corner.row,
            self.time.to_f64(),
        );
        Finding::error(level.place_of(leg, self.at), cause).fix(advice(self.killer))
    }
}

fn advice(killer: Option<EnemyKind>) -> &'static str {
    let Some(killer) = killer else {
        return "open a way on from here that a player can see, and that passes clear of what they must avoid";
    };
    let advice = killer.definition().level.advice.as_deref();
    advice.unwrap_or("leave more room to get away here, or put a campfire, `^`, before it")
}

impl fmt::Display for SolveAttempts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let times = || self.0.iter().filter(|attempt| attempt.is_won).map(|attempt| attempt.time);
        let Some((best, worst)) = times().min().zip(times().max()) else {
            return write!(f, "not solved: the careful bot won 0 of {SEEDS} seeds");
        };
        write!(f, "solved: the careful bot won {} of {SEEDS} seeds, in {:.1}", times().count(), best.to_f64())?;
        if best == worst { f.write_str(" s") } else { write!(f, " to {:.1} s", worst.to_f64()) }
    }
}
