//! A key that toggles something, and so must ignore its own repeats.
//!
//! If the terminal does not mark repeats, the first one looks like a second press until the next repeat arrives.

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
    /// It will count if no repeat follows.
    Withheld,
    /// It has counted, and will be undone if a repeat follows.
    Heeded,
}

impl Latch {
    /// Whether to toggle now. `can_wait` is false in turn mode, where no tick runs to apply a delayed press.
    pub fn press(&mut self, now: Duration, repeat_delay: Duration, can_wait: bool) -> bool {
        let gap = self.last.replace(now).map_or(Duration::MAX, |last| now.saturating_sub(last));
        let doubt = self.doubt.take();
        if gap < REPEAT_GAP {
            return doubt == Some(Doubt::Heeded);
        }
        if (SHORTEST_DELAY..=repeat_delay).contains(&gap) {
            self.doubt = Some(if can_wait { Doubt::Withheld } else { Doubt::Heeded });
        }
        // A delayed press that turned out to be real cancels out with this one.
        (self.doubt != Some(Doubt::Withheld)) != (doubt == Some(Doubt::Withheld))
    }

    /// Whether to toggle now for a delayed press that no repeat has followed.
    pub fn is_due(&mut self, now: Duration) -> bool {
        let is_silent = self.last.is_none_or(|last| now >= last + REPEAT_GAP);
        self.doubt.take_if(|doubt| *doubt == Doubt::Withheld && is_silent).is_some()
    }

    /// Call when another key is pressed, because only the last key pressed repeats.
    pub fn interrupt(&mut self) {
        self.last = None;
    }
}
