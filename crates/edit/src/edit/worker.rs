//! A thread that does slow work away from the screen. It skips any job that a newer one has overtaken.

use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::thread::JoinHandle;
use std::time::Duration;

/// A job waits this long, so that the edit that caused it is drawn before the job takes a core.
const HEAD_START: Duration = Duration::from_millis(10);

type Job<T> = Box<dyn FnOnce() -> T + Send>;

pub struct Worker<T> {
    jobs: Option<Sender<(u64, Job<T>)>>,
    results: Receiver<(u64, T)>,
    thread: Option<JoinHandle<()>>,
    /// The number of the last job, and whether its result is still to come.
    latest: u64,
    is_busy: bool,
}

impl<T: Send + 'static> Worker<T> {
    pub fn start() -> Self {
        let (jobs, waiting) = mpsc::channel::<(u64, Job<T>)>();
        let (finished, results) = mpsc::channel();
        let thread = std::thread::spawn(move || {
            while let Ok(first) = waiting.recv() {
                std::thread::sleep(HEAD_START);
                let (number, job) = waiting.try_iter().last().unwrap_or(first);
                finished.send((number, job())).ok();
            }
        });
        Self { jobs: Some(jobs), results, thread: Some(thread), latest: 0, is_busy: false }
    }

    pub fn run(&mut self, job: impl FnOnce() -> T + Send + 'static) {
        self.latest += 1;
        self.is_busy = self.jobs.as_ref().is_some_and(|jobs| jobs.send((self.latest, Box::new(job))).is_ok());
    }

    pub fn is_busy(&self) -> bool {
        self.is_busy
    }

    /// The result of the last job, once it is there.
    pub fn take(&mut self) -> Option<T> {
        loop {
            match self.results.try_recv() {
                Ok((number, _)) if number != self.latest => {}
                Err(TryRecvError::Empty) => return None,
                result => {
                    self.is_busy = false;
                    return result.ok().map(|(_, result)| result);
                }
            }
        }
    }

    /// Waits for the last job to end. A worker that is only dropped does not wait.
    pub fn finish(&mut self) {
        self.jobs = None;
        self.thread.take().map(JoinHandle::join);
    }
}
