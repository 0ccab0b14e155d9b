//! Runs many independent jobs, such as games, on all cores.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::{panic, thread};

/// Calls `job` with each index in `0..count`, and passes the results to `collect` in no particular order.
///
/// No job is started after one has failed. The error returned is that of the lowest index, so that it does not depend
/// on the number of cores.
pub fn run_on_all_cores<T, E: Send>(
    count: u64,
    job: impl Fn(u64) -> Result<T, E> + Sync,
    collect: impl FnMut(T) + Send,
) -> Result<(), E> {
    let next = AtomicU64::new(0);
    let collect = Mutex::new(collect);
    let work_until_failure = || {
        while let Ok(index) = next.try_update(Relaxed, Relaxed, |index| (index < count).then(|| index + 1)) {
            match job(index) {
                Ok(result) => (*collect.lock().unwrap_or_else(PoisonError::into_inner))(result),
                Err(error) => {
                    next.store(count, Relaxed);
                    return Some((index, error));
                }
            }
        }
        None
    };
    let cores = thread::available_parallelism().map_or(1, |cores| cores.get() as u64);
    thread::scope(|scope| {
        let workers: Vec<_> = (0..cores.min(count)).map(|_| scope.spawn(work_until_failure)).collect();
        let failures = workers.into_iter().filter_map(|it| it.join().unwrap_or_else(|why| panic::resume_unwind(why)));
        failures.min_by_key(|&(index, _)| index).map_or(Ok(()), |(_, error)| Err(error))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_job_runs_once() {
        for count in [0, 1, 500] {
            let mut results = Vec::new();
            assert_eq!(run_on_all_cores(count, Ok::<u64, ()>, |index| results.push(index)), Ok(()));
            results.sort_unstable();
            assert!(results.into_iter().eq(0..count));
        }
    }

    #[test]
    fn a_failure_stops_the_batch_and_the_lowest_one_is_returned() {
        let job = |index| if index < 40 { Ok(()) } else { Err(index) };
        assert_eq!(run_on_all_cores(u64::MAX, job, |()| {}), Err(40));
    }
}
