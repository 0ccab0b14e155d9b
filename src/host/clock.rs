//! Keeping a beat, for whoever drives a host or a client by the time.

use std::time::Duration;

/// The most ticks that are run to catch up. After a longer gap nobody has seen anything, so the
/// time is dropped.
const CATCH_UP: u32 = 2;

/// Whether the time of a tick has come. If so, `next` moves on to the one after.
pub fn take_due(next: &mut Option<Duration>, period: Duration, now: Duration) -> bool {
    let Some(due) = next.filter(|&due| due <= now) else { return false };
    let is_long_overdue = now > due + period * CATCH_UP;
    *next = Some(if is_long_overdue { now } else { due } + period);
    true
}
