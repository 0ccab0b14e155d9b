//! Plays a range of seeds on all cores, and averages the results.

use std::convert::Infallible;
use std::sync::OnceLock;

use woodlands_core::sort;
use woodlands_game::bots::BotName;
use woodlands_host::sim::run_on_all_cores;

use super::bot_night::{BotNight, NightResult};

/// Which nights are played.
pub struct SeedBatch {
    first: u64,
    /// How many nights are played for a rate. A boon or a creature gets a fifth as many.
    pub(super) count: u64,
    only: Vec<String>,
    baseline: OnceLock<Vec<NightResult>>,
}

impl SeedBatch {
    /// Takes `count` seeds from `first`. If `only` is not empty, a line is measured only if it has one of those words.
    #[must_use]
    pub fn new(first: u64, count: u64, only: Vec<String>) -> Self {
        Self { first, count, only, baseline: OnceLock::new() }
    }

    pub(super) fn is_asked_for(&self, name: &str) -> bool {
        self.only.is_empty() || self.only.iter().any(|word| name.contains(word))
    }

    /// The results of `novice` with nothing added, which the others are compared with.
    pub(super) fn baseline(&self) -> &[NightResult] {
        self.baseline.get_or_init(|| self.measure("novice at depth 0", BotNight::of(BotName::Novice), self.count))
    }

    pub(super) fn play(&self, name: &str, experiment: BotNight, count: u64) -> Option<Vec<NightResult>> {
        self.is_asked_for(name).then(|| self.measure(name, experiment, count))
    }

    fn measure(&self, name: &str, experiment: BotNight, count: u64) -> Vec<NightResult> {
        let mut results = Vec::new();
        let mut next = self.first;
        // A seed may not suit the experiment, so further seeds are played until there are enough.
        while (results.len() as u64) < count && next < self.first + 10 * count {
            let missing = count - results.len() as u64;
            let play = |index: u64| Ok::<_, Infallible>(experiment.run(next + index));
            let Ok(()) = run_on_all_cores(missing, play, |result| results.extend(result));
            next += missing;
        }
        sort::by_key(&mut results, |result| result.seed);
        let unfinished = results.iter().filter(|result| result.outcome.is_none()).count();
        println!("{name}: {:.1} % of {} escaped, {unfinished} unfinished", escape_percent(&results), results.len());
        results
    }

    pub(super) fn rate(&self, name: &str, experiment: BotNight) -> Option<Vec<NightResult>> {
        self.play(name, experiment, self.count)
    }
}

pub fn mean<'a>(results: impl IntoIterator<Item = &'a NightResult>, of: impl Fn(&NightResult) -> f64) -> f64 {
    let (sum, count) = results.into_iter().fold((0.0, 0.0), |(sum, count), it| (sum + of(it), count + 1.0));
    sum / count
}

pub fn escape_percent<'a>(results: impl IntoIterator<Item = &'a NightResult>) -> f64 {
    mean(results, |result| 100.0 * f64::from(u8::from(result.has_escaped())))
}
