//! How much a terminal can be sent, and when. A slow one gets fewer and coarser frames, never late ones.
//!
//! After a large frame the terminal is asked a question, and its answer tells when it got that far.
//! Of one that never answers, only the time for which a write blocks is known.

use std::time::Duration;

/// How long a frame may take to arrive. A key waits for at most one frame, and then for its own.
const FRAME_TIME: Duration = Duration::from_millis(50);
/// A smaller frame says more of the line's jitter than of its speed.
const TELLING: usize = 1500;
/// What a terminal may take over any frame without being slow.
const GRACE: Duration = Duration::from_millis(5);
/// After this an answer is taken for lost.
const PATIENCE: Duration = Duration::from_secs(3);
/// A write that takes this long has met a full buffer, of about so many bytes.
const BLOCKED: Duration = Duration::from_millis(100);
const BUFFERED: usize = 16_000;
/// In bytes a second: the slowest line that is believed in, and one that is never the limit.
const RATES: (f64, f64) = (4e3, 1e8);

pub struct Pacing {
    rate: f64,
    /// When all that has been sent should have arrived.
    clear_at: Duration,
    /// The quickest answer so far, which is the line's own delay.
    round_trip: Option<Duration>,
    /// When the open question was asked, and the bytes before it.
    question: Option<(Duration, usize)>,
}

impl Pacing {
    /// The first question is to be asked at once, before any frame.
    pub fn new(now: Duration) -> Self {
        Self { rate: RATES.1, clear_at: now, round_trip: None, question: Some((now, 0)) }
    }

    /// The bytes that a frame may have.
    pub fn budget(&self) -> usize {
        (self.rate * FRAME_TIME.as_secs_f64()) as usize
    }

    /// When the next frame may be sent. An answer that is overdue holds it back until it comes.
    pub fn ready_at(&self, now: Duration) -> Duration {
        match self.question.zip(self.round_trip) {
            Some(((asked, bytes), round_trip)) if now > asked + round_trip + self.time_for(bytes) + FRAME_TIME => {
                asked + PATIENCE
            }
            _ => self.clear_at,
        }
    }

    /// Notes a frame that is being sent. True if a question is to follow it.
    pub fn send(&mut self, bytes: usize, now: Duration) -> bool {
        self.clear_at = self.clear_at.max(now) + self.time_for(bytes);
        let may_ask = self.round_trip.is_some() && self.question.is_none_or(|(asked, _)| now >= asked + PATIENCE);
        if may_ask && bytes >= TELLING {
            self.question = Some((now, bytes));
        }
        may_ask && bytes >= TELLING
    }

    /// Notes how long writing it took.
    pub fn sent(&mut self, bytes: usize, took: Duration, now: Duration) {
        if self.round_trip.is_some() {
            return;
        }
        if took >= BLOCKED {
            self.rate = (0.7 * self.rate.min(bytes as f64 / took.as_secs_f64())).max(RATES.0);
            self.clear_at = now + self.time_for(BUFFERED);
        } else {
            // The line may have recovered, and only trying finds that out.
            self.rate = (self.rate + bytes as f64 / 200.0).min(RATES.1);
        }
    }

    pub fn answered(&mut self, now: Duration) {
        let Some((asked, bytes)) = self.question.take() else { return };
        let took = now.saturating_sub(asked);
        let round_trip = *self.round_trip.insert(self.round_trip.map_or(took, |quickest| quickest.min(took)));
        if bytes > 0 {
            let carrying = took.saturating_sub(round_trip).max(GRACE / 5);
            let measured = if carrying < GRACE { RATES.1 } else { 0.9 * bytes as f64 / carrying.as_secs_f64() };
            // One quick answer may be luck, so it earns only some more.
            self.rate = measured.min(2.0 * self.rate).clamp(RATES.0, RATES.1);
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

    /// Sends frames that want 20 kB each, 30 a second for ten seconds, down a line with a buffer. Gives
    /// the longest that one of the last eight seconds took to arrive, and the bytes a second in those.
    fn run(rate: f64, round_trip: Option<Duration>) -> (Duration, usize) {
        let (mut pacing, mut answer, mut now) = (Pacing::new(Duration::ZERO), round_trip, Duration::ZERO);
        let (mut drained_at, mut due, mut longest, mut total) = (now, now + 400 * MS, Duration::ZERO, 0);
        let time = |bytes: usize| Duration::from_secs_f64(bytes as f64 / rate);
        while now < 10_000 * MS {
            if answer.take_if(|at| *at <= now).is_some() {
                pacing.answered(now);
            }
            if now >= due.max(pacing.ready_at(now)) {
                let bytes = pacing.budget().min(if due == 400 * MS { 60_000 } else { 20_000 });
                drained_at = drained_at.max(now) + time(bytes);
                answer = if pacing.send(bytes, now) { round_trip.map(|it| drained_at + it) } else { answer };
                if now > 2000 * MS {
                    (longest, total) = (longest.max(drained_at.saturating_sub(now)), total + bytes);
                }
                let blocked = drained_at.saturating_sub(now + time(12_000));
                (due, now) = (now + 33 * MS, now + blocked);
                pacing.sent(bytes, blocked, now);
            }
            now += MS;
        }
        (longest, total / 8)
    }

    #[test]
    fn a_slow_line_is_kept_busy_with_under_a_tenth_of_a_second_on_it() {
        for round_trip in [Some(MS), Some(150 * MS), None] {
            let (longest, rate) = run(50e3, round_trip);
            assert!(longest < 100 * MS && rate > 35_000, "{round_trip:?}: {longest:?}, {rate}");
        }
    }

    #[test]
    fn a_fast_line_gets_every_frame_whole_however_far_off() {
        for round_trip in [Some(MS), Some(300 * MS), None] {
            assert!(run(20e6, round_trip).1 > 590_000, "{round_trip:?}");
        }
    }
}
