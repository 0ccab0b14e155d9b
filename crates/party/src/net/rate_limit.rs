//! A rate limit that allows a burst.

use std::time::{Duration, Instant};

pub struct RateLimit {
    per_second: u32,
    /// How far ahead of its rate it may get.
    burst: Duration,
    /// The time at which the rate will have covered all that has been spent.
    caught_up_at: Instant,
}

impl RateLimit {
    pub fn new(each_second: u32, burst: Duration) -> Self {
        Self { per_second: each_second, burst, caught_up_at: Instant::now() }
    }

    /// Spends `amount`, and returns how long to wait to be within the limit again. Zero means within the limit.
    pub fn spend(&mut self, amount: usize, now: Instant) -> Duration {
        self.caught_up_at = self.caught_up_at.max(now) + Duration::from_secs(amount as u64) / self.per_second;
        self.caught_up_at.saturating_duration_since(now + self.burst)
    }

    pub fn allows(&mut self, amount: usize) -> bool {
        self.spend(amount, Instant::now()).is_zero()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_is_allowed_and_waiting_does_not_make_it_larger() {
        let mut bytes = RateLimit::new(100, Duration::from_secs(2));
        let second = Duration::from_secs(1);
        let later = Instant::now() + 60 * second;
        assert_eq!(bytes.spend(200, later), Duration::ZERO);
        assert_eq!(bytes.spend(100, later), second);
        assert_eq!(bytes.spend(100, later + 2 * second), Duration::ZERO);
    }
}
