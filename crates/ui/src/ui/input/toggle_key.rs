//! A key that toggles something, and so must ignore its own repeats.
//!
//! If the terminal does not mark repeats, the first one looks like a second press until the next repeat arrives.

use std::time::Duration;

/// Presses closer than this are a key's repeats.
const REPEAT_GAP: Duration = Duration::from_millis(100);
/// No keyboard begins to repeat sooner.
const SHORTEST_DELAY: Duration = Duration::from_millis(180);

#[derive(Clone, Copy, Debug, Default)]
pub struct ToggleKey {
    last: Option<Duration>,
    /// The last press, if it may have been the first repeat.
    uncertain: Option<UncertainPress>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum UncertainPress {
    /// It will count if no repeat follows.
    Delayed,
    /// It has counted, and will be undone if a repeat follows.
    Applied,
}

impl ToggleKey {
    /// Whether to toggle now. `can_wait` is false in turn mode, where no tick runs to apply a delayed press.
    pub fn press(&mut self, now: Duration, repeat_delay: Duration, can_wait: bool) -> bool {
        let gap = self.last.replace(now).map_or(Duration::MAX, |last| now.saturating_sub(last));
        let uncertain = self.uncertain.take();
        if gap < REPEAT_GAP {
            return uncertain == Some(UncertainPress::Applied);
        }
        if (SHORTEST_DELAY..=repeat_delay).contains(&gap) {
            self.uncertain = Some(if can_wait { UncertainPress::Delayed } else { UncertainPress::Applied });
        }
        // A delayed press that turned out to be real cancels out with this one.
        (self.uncertain != Some(UncertainPress::Delayed)) != (uncertain == Some(UncertainPress::Delayed))
    }

    /// Whether to toggle now for a delayed press that no repeat has followed.
    pub fn is_due(&mut self, now: Duration) -> bool {
        let is_silent = self.last.is_none_or(|last| now >= last + REPEAT_GAP);
        self.uncertain.take_if(|uncertain| *uncertain == UncertainPress::Delayed && is_silent).is_some()
    }

    /// Call when another key is pressed, because only the last key pressed repeats.
    pub fn interrupt(&mut self) {
        self.last = None;
    }
}
