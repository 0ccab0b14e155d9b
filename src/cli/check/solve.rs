//! `check --solve`: lets the careful bot try a level on several seeds.

use std::collections::BTreeMap;
use std::fmt;

use crate::bots::BotName;
use crate::cli::output;
use crate::common::EnemyKind;
use crate::grid::{Ticks, Tile};
use crate::level::Level;
use crate::parse::{Finding, counted, with_article};
use crate::protocol::Outcome;
use crate::server::Setup;
use crate::sim::Simulation;

const SEEDS: u64 = 8;
/// The time limit for each leg is `SPARE_TIME` plus `WALK_TIME_FACTOR` times a plain walk down the trail.
const SPARE_TIME: Ticks = Ticks::seconds(120);
const WALK_TIME_FACTOR: u32 = 8;

/// How each seed's game ended.
pub struct SolveAttempts(Vec<SolveAttempt>);

struct SolveAttempt {
    seed: u64,
    outcome: Option<Outcome>,
    time: Ticks,
    leg: usize,
    at: Tile,
    killer: Option<EnemyKind>,
}

impl SolveAttempts {
    pub fn play(setup: &Setup) -> Self {
        let bar = output::progress_bar(SEEDS, "seeds");
        Self(bar.wrap_iter(0..SEEDS).map(|seed| SolveAttempt::play(Setup { seed, ..setup.clone() })).collect())
    }

    /// If no attempt won, returns one error for each cause of failure, at the place where it first happened.
    /// `first_leg` is the leg of `level` on which the attempts began.
    pub fn blame(&self, level: &Level, first_leg: usize) -> Vec<Finding> {
        let mut ends = BTreeMap::<_, Vec<&SolveAttempt>>::new();
        for attempt in &self.0 {
            ends.entry((attempt.outcome.is_some(), attempt.killer)).or_default().push(attempt);
        }
        let is_lost = !self.0.iter().any(SolveAttempt::is_won);
        ends.values().filter(|_| is_lost).map(|alike| alike[0].blame(level, first_leg, alike.len())).collect()
    }
}

impl SolveAttempt {
    fn play(setup: Setup) -> Self {
        let seed = setup.seed;
        let limits = time_limits(&setup);
        let mut bot = BotName::Careful.bot(seed);
        let mut game = Simulation::start(setup);
        let has_time = |game: &Simulation| {
            let road = game.view().road();
            game.now() < road.since + limits[road.leg()]
        };
        while game.outcome().is_none() && has_time(&game) {
            game.play(bot.as_mut(), 1);
        }
        let view = game.view();
        Self {
            seed,
            outcome: game.outcome(),
            time: game.now(),
            leg: view.road().leg(),
            at: view.at().tile(),
            killer: view.me().ending.and_then(|end| end.killer),
        }
    }

    fn is_won(&self) -> bool {
        self.outcome == Some(Outcome::Escaped)
    }

    fn blame(&self, level: &Level, first_leg: usize, alike: usize) -> Finding {
        let leg = if self.leg == 0 { first_leg } else { self.leg };
        let map = &level.layouts()[leg].map;
        let chunk = map.chunk_at(self.at, 0).unwrap_or(0);
        let corner = map.regions[chunk].bounds.corner;
        let (fate, advice) = self.fate_and_advice();
        let cause = format!(
            "the careful bot {fate} on {}; on seed {} at ({}, {}) in chunk {chunk}, after {:.1} s",
            counted(alike, "seed"),
            self.seed,
            self.at.col - corner.col,
            self.at.row - corner.row,
            self.time.to_f64(),
        );
        Finding::error(level.place_of(leg, self.at), cause).fix(advice)
    }

    fn fate_and_advice(&self) -> (String, &'static str) {
        match (self.killer, self.outcome) {
            (Some(killer), _) => {
                let advice = killer.definition().level.advice.as_deref();
                let advice = advice.unwrap_or("leave more room to get away here, or put a campfire, `^`, before it");
                (format!("was killed by {}", with_article(&killer.noun())), advice)
            }
            (None, Some(_)) => {
                ("died for want of oil".to_owned(), "give the level more `oil`, or leave flasks of oil on the way here")
            }
            (None, None) => (
                "was stuck".to_owned(),
                "open a way on from here that a player can see, and that passes clear of what they must avoid",
            ),
        }
    }
}

/// How long an attempt may spend on each leg.
fn time_limits(setup: &Setup) -> Vec<Ticks> {
    let trails = setup.level.layouts().iter().map(|layout| &layout.map.trail);
    let walks = trails.map(|trail| setup.tuning.player.walk.time_for(trail.along(trail.last())));
    // A tuning may set the speed to zero, so a limit is capped at a day.
    walks
        .map(|walk| (SPARE_TIME + Ticks(walk.0.saturating_mul(WALK_TIME_FACTOR))).min(Ticks::seconds(86_400)))
        .collect()
}

impl fmt::Display for SolveAttempts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let times = || self.0.iter().filter(|attempt| attempt.is_won()).map(|attempt| attempt.time);
        let Some((best, worst)) = times().min().zip(times().max()) else {
            return write!(f, "not solved: the careful bot won 0 of {SEEDS} seeds");
        };
        write!(f, "solved: the careful bot won {} of {SEEDS} seeds, in {:.1}", times().count(), best.to_f64())?;
        if best == worst { f.write_str(" s") } else { write!(f, " to {:.1} s", worst.to_f64()) }
    }
}
