//! Plays the games of `sim --runs`, and adds up their results.

use woodlands_host::sim::run_on_all_cores;

use super::Tally;
use crate::cli::{Failure, output};

/// Plays `runs` seeds from `first` on. If several fail, it returns the failure of the lowest seed.
pub fn play(first: u64, runs: u64, game: impl Fn(u64) -> Result<Tally, Failure> + Sync) -> Result<Tally, Failure> {
    let bar = output::progress_bar(runs, "runs");
    let mut total = Tally::default();
    let add = |tally: Tally| {
        total += tally;
        bar.inc(1);
    };
    run_on_all_cores(runs, |run| game(first + run), add)?;
    Ok(total)
}
