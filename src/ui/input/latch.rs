//! A key that toggles, and so must not heed its own repeats.
//!
//! Where a terminal does not mark them, the first repeat looks like a second press. Only the next gives it away.

use std::time::Duration;

/// Presses closer than this are a key's repeats.
const REPEAT_GAP: Duration = Duration::from_millis(100);
/// No keyboard begins to repeat sooner.
const SHORTEST_DELAY: Duration = Duration::from_millis(180);

#[derive(Clone, Copy, Debug, Default)]
pub struct Latch {
    last: Option<Duration>,
    /// The last press, if it may have been the first repeat.
    doubt: Option<Doubt>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Doubt {
    /// It counts once no repeat has followed it.
    Withheld,
    /// It has counted, and is taken back if one does.
    Heeded,
}

impl Latch {
    /// Whether to toggle now. Where time waits for keys, a doubtful press cannot wait for the next.
    pub fn press(&mut self, now: Duration, repeat_delay: Duration, can_wait: bool) -> bool {
        let gap = self.last.replace(now).map_or(Duration::MAX, |last| now.saturating_sub(last));
        let doubt = self.doubt.take();
        if gap < REPEAT_GAP {
            return doubt == Some(Doubt::Heeded);
        }
        if (SHORTEST_DELAY..=repeat_delay).contains(&gap) {
            self.doubt = Some(if can_wait { Doubt::Withheld } else { Doubt::Heeded });
        }
        // One that was withheld has proved true, and this one makes two.
        (self.doubt != Some(Doubt::Withheld)) != (doubt == Some(Doubt::Withheld))
    }

    /// Whether to toggle for a press that has proved to be no repeat.
    pub fn is_due(&mut self, now: Duration) -> bool {
        let is_silent = self.last.is_none_or(|last| now >= last + REPEAT_GAP);
        self.doubt.take_if(|doubt| *doubt == Doubt::Withheld && is_silent).is_some()
    }

    /// Another key was pressed, and only the last key repeats.
    pub fn interrupt(&mut self) {
        self.last = None;
    }
}
