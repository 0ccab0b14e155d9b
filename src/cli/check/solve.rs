//! `check --solve`: lets the careful bot try a level on several seeds.

use std::collections::BTreeMap;
use std::fmt;

use woodlands_core::common::EnemyKind;
use woodlands_core::grid::{Ticks, Tile};
use woodlands_core::level::{Layout, LegPlan, Level};
use woodlands_core::parse::{Finding, counted, with_article};
use woodlands_game::bots::BotName;
use woodlands_game::client::{Client, View};
use woodlands_game::protocol::{Outcome, PlayerId};
use woodlands_game::server::Setup;
use woodlands_host::sim::{BotTeam, Simulation};

use crate::cli::output;

const SEEDS: u64 = 8;
/// The time limit for each leg is `SPARE_TIME` plus `WALK_TIME_FACTOR` times a plain walk down the trail.
const SPARE_TIME: Ticks = Ticks::seconds(120);
const WALK_TIME_FACTOR: u32 = 8;
/// Each prop of the leg adds this much, up to the second, because the bot finds out what they do by trying.
const SECONDS_PER_PROP: usize = 60;
const MAX_SECONDS_FOR_PROPS: usize = 600;

/// How each seed's game ended.
pub struct SolveAttempts(Vec<SolveAttempt>);

struct SolveAttempt {
    seed: u64,
    bots: usize,
    /// This and the place are those of the first bot that did not get out, if any.
    outcome: Option<Outcome>,
    legs_walked: Vec<usize>,
    has_props: bool,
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

    /// Whether an attempt that won went through this leg.
    pub fn has_won_through(&self, leg: usize) -> bool {
        self.0.iter().any(|attempt| attempt.is_won() && attempt.legs_walked.contains(&leg))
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
        let bots = usize::from(setup.level.plan().min_players);
        let mut team = BotTeam::new(BotName::Careful, (0..bots as u32).map(PlayerId), seed, None);
        let mut game = Simulation::start(Setup { players: bots, together: bots > 1, ..setup });
        let mut legs_walked = vec![0];
        let has_time = |game: &Simulation| {
            let road = game.view().road();
            game.now() < road.since + limits[road.leg()]
        };
        while game.outcome().is_none() && has_time(&game) {
            team.act(&mut game);
            game.advance();
            let leg = game.view().road().leg();
            legs_walked.extend((legs_walked.last() != Some(&leg)).then_some(leg));
        }
        let is_in_woods = |view: &View| outcome_of(view) != Some(Outcome::Escaped);
        let view = game.clients().iter().map(Client::view).find(is_in_woods).unwrap_or_else(|| game.view());
        // After a checkpoint, a death is not the end of the game.
        let last_death = view.me().ending.map(|end| end.killer).or(view.story().went_back.map(|(killer, _)| killer));
        Self {
            seed,
            bots,
            outcome: outcome_of(&view),
            legs_walked,
            has_props: view.has_props(),
            time: game.now(),
            leg: view.road().leg(),
            at: view.at().tile(),
            killer: last_death.flatten(),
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
            "{} careful bot {fate} on {}; on seed {} at ({}, {}) in chunk {chunk}, after {:.1} s",
            if self.bots > 1 { "a" } else { "the" },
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
            (None, None) if self.has_props => (
                "was stuck".to_owned(),
                "check that what opens the way can be seen and walked to, and that each player can get through; \
                 if it takes two, write `min_players: 2`",
            ),
            (None, None) => (
                "was stuck".to_owned(),
                "open a way on from here that a player can see, and that passes clear of what they must avoid",
            ),
        }
    }
}

fn outcome_of(view: &View) -> Option<Outcome> {
    view.me().ending.map(|ending| ending.outcome)
}

/// How long an attempt may spend on each leg.
fn time_limits(setup: &Setup) -> Vec<Ticks> {
    let limit = |(leg, layout): (LegPlan, &Layout)| {
        let trail = &layout.map.trail;
        let walk = setup.tuning.player.walk.time_for(trail.along(trail.last()));
        let props: usize = leg.chunks.iter().map(|chunk| chunk.props.len()).sum();
        let for_props = Ticks::seconds((props * SECONDS_PER_PROP).min(MAX_SECONDS_FOR_PROPS) as u32);
        // A tuning may set the speed to zero, so a limit is capped at a day.
        (SPARE_TIME + for_props + Ticks(walk.0.saturating_mul(WALK_TIME_FACTOR))).min(Ticks::seconds(86_400))
    };
    setup.level.plan().all_legs().zip(setup.level.layouts()).map(limit).collect()
}

impl fmt::Display for SolveAttempts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let times = || self.0.iter().filter(|attempt| attempt.is_won()).map(|attempt| attempt.time);
        let who = match self.0.first().map_or(1, |attempt| attempt.bots) {
            1 => "the careful bot".to_owned(),
            bots => format!("{bots} careful bots"),
        };
        let Some((best, worst)) = times().min().zip(times().max()) else {
            return write!(f, "not solved: {who} won 0 of {SEEDS} seeds");
        };
        write!(f, "solved: {who} won {} of {SEEDS} seeds, in {:.1}", times().count(), best.to_f64())?;
        if best == worst { f.write_str(" s") } else { write!(f, " to {:.1} s", worst.to_f64()) }
    }
}
