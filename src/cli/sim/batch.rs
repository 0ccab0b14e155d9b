//! Many games on all cores.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::{panic, thread};

use super::Tally;
use crate::cli::{Failure, output};

/// Plays `runs` seeds from `first` on. Of several failures it gives the lowest seed's, so the result
/// does not depend on the number of cores.
pub fn play(first: u64, runs: u64, game: impl Fn(u64) -> Result<Tally, Failure> + Sync) -> Result<Tally, Failure> {
    let next = AtomicU64::new(0);
    let bar = output::progress_bar(runs, "runs");
    let work = || {
        let mut tally = Tally::default();
        while let Ok(run) = next.try_update(Relaxed, Relaxed, |run| (run < runs).then(|| run + 1)) {
            tally += game(first + run).map_err(|failure| {
                next.store(runs, Relaxed);
                (run, failure)
            })?;
            bar.inc(1);
        }
        Ok(tally)
    };
    let cores = thread::available_parallelism().map_or(1, |cores| cores.get() as u64);
    let mut shares: Vec<Result<Tally, (u64, Failure)>> = thread::scope(|scope| {
        let workers: Vec<_> = (0..cores.min(runs)).map(|_| scope.spawn(work)).collect();
        workers.into_iter().map(|worker| worker.join().unwrap_or_else(|panic| panic::resume_unwind(panic))).collect()
    });
    shares.sort_by_key(|share| share.as_ref().err().map(|&(run, _)| run));
    shares.into_iter().try_fold(Tally::default(), |mut all, share| {
        all += share.map_err(|(_, failure)| failure)?;
        Ok(all)
    })
}
