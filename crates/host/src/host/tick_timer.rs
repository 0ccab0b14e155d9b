//! Decides when the next tick is due, for code that runs a host or a client in real time.

use std::time::Duration;

/// The most ticks that are run to catch up. After a longer stall the lost time is skipped, because the player saw
/// none of it.
const MAX_CATCH_UP_TICKS: u32 = 2;

/// Whether a tick is due. If so, `next` advances to the time of the following tick.
pub fn take_due_tick(next: &mut Option<Duration>, period: Duration, now: Duration) -> bool {
    let Some(due) = next.filter(|&due| due <= now) else { return false };
    let is_long_overdue = now > due + period * MAX_CATCH_UP_TICKS;
    *next = Some(if is_long_overdue { now } else { due } + period);
    true
}
