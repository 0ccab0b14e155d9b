//! Estimates a terminal's bandwidth. A slow terminal gets fewer and coarser frames, but never late ones.
//!
//! After a large frame the terminal is sent a query, and the time of its reply shows when it had read the frame.
//! For a terminal that never replies, the only measure is how long a write blocks.

use std::time::Duration;

/// How long a frame may take to arrive. A key waits for at most one frame, and then for its own.
const FRAME_TIME: Duration = Duration::from_millis(50);
/// The timing of a smaller frame measures jitter more than speed.
const MIN_MEASURED_BYTES: usize = 1500;
/// How long any frame may take before the terminal counts as slow: for a near one, and for a far one with jitter.
const GRACE: (Duration, Duration) = (Duration::from_millis(5), Duration::from_millis(25));
/// How often a link that seems very slow is probed, in case only its latency has grown.
const PROBE_INTERVAL: Duration = Duration::from_secs(2);
/// After this long a reply counts as lost.
const REPLY_TIMEOUT: Duration = Duration::from_secs(3);
/// A write that takes this long has met a full buffer, which holds about `BUFFERED` bytes.
const BLOCKED: Duration = Duration::from_millis(100);
const BUFFERED: usize = 16_000;
/// In bytes a second: the lowest estimate allowed, and a rate so high that it never limits anything.
const RATES: (f64, f64) = (4e3, 1e8);

pub struct Bandwidth {
    rate: f64,
    /// When all that has been sent should have arrived.
    clear_at: Duration,
    /// The fastest reply since the last probe, which is the link's latency.
    round_trip: Option<Duration>,
    /// When the unanswered query was sent, and the size of the frame before it.
    open_query: Option<(Duration, usize)>,
    /// When a query was last sent with no frame before it.
    probed_at: Duration,
    /// Whether the last measurement was at least as fast as the estimate.
    kept_up: bool,
}

impl Bandwidth {
    /// The caller must send the first query at once, before any frame.
    pub fn new(now: Duration) -> Self {
        Self {
            rate: RATES.1,
            clear_at: now,
            round_trip: None,
            open_query: Some((now, 0)),
            probed_at: now,
            kept_up: false,
        }
    }

    /// The bytes that a frame may have.
    pub fn budget(&self) -> usize {
        (self.rate * FRAME_TIME.as_secs_f64()) as usize
    }

    /// When the next frame may be sent. An overdue reply holds it back until the reply arrives.
    pub fn ready_at(&self, now: Duration) -> Duration {
        match self.open_query.zip(self.round_trip) {
            Some(((asked, bytes), round_trip)) if now > asked + round_trip + self.time_for(bytes) + FRAME_TIME => {
                asked + REPLY_TIMEOUT
            }
            _ => self.clear_at,
        }
    }

    /// True if a query should be sent before the next frame, to measure the latency again.
    pub fn should_probe(&mut self, now: Duration) -> bool {
        let is_due =
            self.budget() < MIN_MEASURED_BYTES && now >= self.probed_at + PROBE_INTERVAL && self.may_query(now);
        if is_due {
            self.open_query = Some((now, 0));
            self.probed_at = now;
        }
        is_due
    }

    /// Records a frame that is being sent. True if a query should follow it.
    pub fn send(&mut self, bytes: usize, now: Duration) -> bool {
        self.clear_at = self.clear_at.max(now) + self.time_for(bytes);
        let asks = self.may_query(now) && bytes >= MIN_MEASURED_BYTES.min(self.budget() * 3 / 4);
        if asks {
            self.open_query = Some((now, bytes));
        }
        asks
    }

    fn may_query(&self, now: Duration) -> bool {
        self.round_trip.is_some() && self.open_query.is_none_or(|(asked, _)| now >= asked + REPLY_TIMEOUT)
    }

    /// Records how long a frame took to write.
    pub fn sent(&mut self, bytes: usize, took: Duration, now: Duration) {
        if self.round_trip.is_some() {
            return;
        }
        // The first reply may have come during the write, and is read only after it. That wait is no latency.
        if let Some((asked, _)) = &mut self.open_query {
            *asked += took;
        }
        if took >= BLOCKED {
            self.rate = (0.7 * self.rate.min(bytes as f64 / took.as_secs_f64())).max(RATES.0);
            self.clear_at = now + self.time_for(BUFFERED);
        } else {
            // The link may have recovered, and the only way to find out is to send more.
            self.rate = (self.rate + bytes as f64 / 200.0).min(RATES.1);
        }
    }

    pub fn answered(&mut self, now: Duration) {
        let Some((asked, bytes)) = self.open_query.take() else { return };
        let took = now.saturating_sub(asked);
        let round_trip = self.round_trip.filter(|_| bytes > 0).map_or(took, |quickest| quickest.min(took));
        self.round_trip = Some(round_trip);
        if bytes > 0 {
            let carrying = took.saturating_sub(round_trip);
            let grace = (round_trip / 6).clamp(GRACE.0, GRACE.1);
            let measured = if carrying < grace { RATES.1 } else { 0.9 * bytes as f64 / carrying.as_secs_f64() };
            // One measurement may be chance: a fast one at most doubles the rate, and a slow one needs a second.
            let keeps_up = measured >= self.rate;
            if !std::mem::replace(&mut self.kept_up, keeps_up) || keeps_up {
                self.rate = measured.min(2.0 * self.rate).clamp(RATES.0, RATES.1);
            }
        }
    }

    fn time_for(&self, bytes: usize) -> Duration {
        Duration::from_secs_f64(bytes as f64 / self.rate)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MS: Duration = Duration::from_millis(1);

    /// Measurements of the last eight of a run's ten seconds.
    #[derive(Debug, Default)]
    struct LinkStats {
        longest: Duration,
        bytes_a_second: usize,
        whole_frames_a_second: usize,
    }

    /// Sends frames of the `wanted` sizes in turn, 30 a second, down a buffered link. `round_trip` gives the
    /// latency at a time, or `None` if the terminal never replies.
    fn run(rate: f64, wanted: &[usize], round_trip: impl Fn(Duration) -> Option<Duration>) -> LinkStats {
        let mut bandwidth = Bandwidth::new(Duration::ZERO);
        let mut now = Duration::ZERO;
        let mut drained_at = now;
        let mut due = 400 * MS;
        let mut answer = round_trip(now);
        let mut stats = LinkStats::default();
        let time = |bytes: usize| Duration::from_secs_f64(bytes as f64 / rate);
        let mut sizes = wanted.iter().copied().cycle();
        while now < 10_000 * MS {
            if answer.take_if(|at| *at <= now).is_some() {
                bandwidth.answered(now);
            }
            if now >= due.max(bandwidth.ready_at(now)) {
                if bandwidth.should_probe(now) {
                    answer = round_trip(now).map(|it| drained_at.max(now) + it);
                }
                let wanted = sizes.next().unwrap_or_default();
                let bytes = bandwidth.budget().min(if due == 400 * MS { 60_000 } else { wanted });
                drained_at = drained_at.max(now) + time(bytes);
                answer = if bandwidth.send(bytes, now) { round_trip(now).map(|it| drained_at + it) } else { answer };
                if now > 2000 * MS {
                    stats.longest = stats.longest.max(drained_at.saturating_sub(now));
                    stats.bytes_a_second += bytes;
                    stats.whole_frames_a_second += usize::from(bytes == wanted);
                }
                let blocked = drained_at.saturating_sub(now + time(12_000));
                due = now + 33 * MS;
                now += blocked;
                bandwidth.sent(bytes, blocked, now);
            }
            now += MS;
        }
        let LinkStats { longest, bytes_a_second, whole_frames_a_second } = stats;
        LinkStats { longest, bytes_a_second: bytes_a_second / 8, whole_frames_a_second: whole_frames_a_second / 8 }
    }

    #[test]
    fn a_slow_link_is_kept_busy_with_under_100_ms_queued() {
        for round_trip in [Some(MS), Some(150 * MS), None] {
            let stats = run(50e3, &[20_000], |_| round_trip);
            assert!(stats.longest < 100 * MS && stats.bytes_a_second > 35_000, "{round_trip:?}: {stats:?}");
        }
    }

    #[test]
    fn a_fast_link_gets_every_frame_whole_at_any_latency() {
        for round_trip in [Some(MS), Some(150 * MS), Some(300 * MS), None] {
            assert!(run(20e6, &[20_000], |_| round_trip).bytes_a_second > 590_000, "{round_trip:?}");
        }
    }

    #[test]
    fn jitter_on_a_distant_link_costs_no_frame() {
        let jitter = |now: Duration| woodlands_output::render::position_hash(now.as_millis() as i32, 0, 1) % 21;
        let stats = run(2e6, &[1600, 9000, 1600], |now| Some((150 + jitter(now)) * MS));
        assert_eq!(stats.whole_frames_a_second, 30, "{stats:?}");
    }

    #[test]
    fn a_stall_costs_only_the_frames_in_it() {
        let stall = 3000 * MS;
        let over = 3400 * MS;
        let delay = |now| if (stall..over).contains(&now) { over.saturating_sub(now) } else { Duration::ZERO };
        let stats = run(2e6, &[5000], |now| Some(150 * MS + delay(now)));
        assert!(stats.whole_frames_a_second >= 28, "{stats:?}");
    }

    #[test]
    fn the_estimate_recovers_after_latency_rises() {
        let stats = run(2e6, &[5000], |now| Some(if now < 1000 * MS { 20 * MS } else { 150 * MS }));
        assert!(stats.whole_frames_a_second >= 25, "{stats:?}");
    }

    #[test]
    fn a_first_reply_that_waited_behind_a_blocked_write_does_not_count_as_latency() {
        let blocked = Duration::from_millis(800);
        let latency = Duration::from_millis(2);
        let mut bandwidth = Bandwidth::new(Duration::ZERO);
        bandwidth.sent(50_000, blocked, blocked);
        bandwidth.answered(blocked + latency);
        assert_eq!(bandwidth.round_trip, Some(latency));
    }
}
