//! The audio device's last error, shared between the game's thread and the device's.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

/// How long a device that failed is left alone. The first wait is short, because plugging in headphones fails the
/// old stream. It doubles with each failure in a row.
const FIRST_WAIT: Duration = Duration::from_millis(50);
const LONGEST_WAIT: Duration = Duration::from_secs(3);

#[derive(Clone, Default)]
pub struct DeviceError(Arc<Mutex<Option<Failure>>>);

struct Failure {
    why: String,
    at: Instant,
    wait: Duration,
}

impl DeviceError {
    pub fn report(&self, why: String, now: Instant) {
        if let Ok(mut last) = self.0.lock() {
            let wait = last.as_ref().map_or(FIRST_WAIT, |last| LONGEST_WAIT.min(2 * last.wait));
            *last = Some(Failure { why, at: now, wait });
        }
    }

    pub fn clear(&self) {
        if let Ok(mut last) = self.0.lock() {
            *last = None;
        }
    }

    pub fn message(&self) -> Option<String> {
        Some(self.0.lock().ok()?.as_ref()?.why.clone())
    }

    /// Whether it is too soon to try the device again.
    pub fn is_recent(&self, now: Instant) -> bool {
        self.0.lock().is_ok_and(|last| last.as_ref().is_some_and(|last| now < last.at + last.wait))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_device_that_was_working_is_tried_again_at_once_and_a_dead_one_seldom() {
        let error = DeviceError::default();
        let now = Instant::now();
        let is_waiting_after = |millis| error.is_recent(now + Duration::from_millis(millis));
        (0..20).for_each(|_| error.report("dead".to_owned(), now));
        assert!(is_waiting_after(2999) && !is_waiting_after(3000));
        error.clear();
        error.report("replaced by headphones".to_owned(), now);
        assert!(!is_waiting_after(50));
    }
}
