//! A limit on a rate, with room for a burst.

use std::time::{Duration, Instant};

pub struct Allowance {
    each_second: u32,
    /// How far ahead of its rate it may get.
    burst: Duration,
    /// When all that has been spent will have been earned.
    paid_at: Instant,
}

impl Allowance {
    pub fn new(each_second: u32, burst: Duration) -> Self {
        Self { each_second, burst, paid_at: Instant::now() }
    }

    /// Gives how long it would take to get back within the limit, which is no time while it is kept.
    pub fn spend(&mut self, amount: usize, now: Instant) -> Duration {
        self.paid_at = self.paid_at.max(now) + Duration::from_secs(amount as u64) / self.each_second;
        self.paid_at.saturating_duration_since(now + self.burst)
    }

    pub fn covers(&mut self, amount: usize) -> bool {
        self.spend(amount, Instant::now()).is_zero()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_is_free_and_no_more_is_saved_up_by_waiting() {
        let (mut bytes, second) = (Allowance::new(100, Duration::from_secs(2)), Duration::from_secs(1));
        let later = Instant::now() + 60 * second;
        assert_eq!(bytes.spend(200, later), Duration::ZERO);
        assert_eq!(bytes.spend(100, later), second);
        assert_eq!(bytes.spend(100, later + 2 * second), Duration::ZERO);
    }
}
