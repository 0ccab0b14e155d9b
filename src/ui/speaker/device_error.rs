//! The audio device's last error, shared between the game's thread and the device's.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

/// How long a device that failed is left alone before a game tries it again.
const RETRY_AFTER: Duration = Duration::from_secs(3);

#[derive(Clone, Default)]
pub struct DeviceError(Arc<Mutex<Option<(String, Instant)>>>);

impl DeviceError {
    pub fn report(&self, why: String) {
        self.set(Some((why, Instant::now())));
    }

    pub fn clear(&self) {
        self.set(None);
    }

    pub fn message(&self) -> Option<String> {
        Some(self.0.lock().ok()?.as_ref()?.0.clone())
    }

    /// Whether it is too soon to try the device again.
    pub fn is_recent(&self) -> bool {
        self.0.lock().is_ok_and(|error| error.as_ref().is_some_and(|(_, since)| since.elapsed() < RETRY_AFTER))
    }

    fn set(&self, to: Option<(String, Instant)>) {
        if let Ok(mut error) = self.0.lock() {
            *error = to;
        }
    }
}
