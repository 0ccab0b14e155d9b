//! Breaks deadlocks. Two counters can each forbid what the other needs, while oil burns and dread rises.
//! After a time without progress, the bot runs on and accepts the damage.

use woodlands_core::common::Ground;
use woodlands_core::grid::{Ratio, Ticks};

use crate::bots::perception::Perception;
use crate::client::View;

/// Longer than any detour, or a wait for the moon.
const MAX_STALL: Ticks = Ticks::seconds(14);
/// How long it then runs on, whatever is in the way.
const RUSH: Ticks = Ticks::seconds(3);
/// From this dread, in percent, the bot returns to the path whatever is in the way.
const PANIC_DREAD: u8 = 80;

#[derive(Default)]
pub struct StallTimer {
    furthest: Ratio,
    /// The time since it last made progress.
    stalled_for: Ticks,
    rushes_until: Ticks,
}

impl StallTimer {
    pub fn should_rush(&self, view: &View, perception: &Perception) -> bool {
        (view.now() < self.rushes_until || is_exposed_off_path(view, perception)) && perception.howl.is_none()
    }

    /// In a party the bot also waits for friends, so time counts only while a creature `is_in_the_way`.
    pub fn update(&mut self, view: &View, perception: &Perception, is_in_the_way: bool) {
        let has_cause_to_wait = perception.howl.is_some() || view.is_held() || view.me().stance.safe;
        if view.progress() > self.furthest {
            self.furthest = view.progress();
            self.stalled_for = Ticks(0);
        } else if view.options().light_costs_oil
            && !has_cause_to_wait
            && (is_in_the_way || perception.friends.is_empty())
        {
            self.stalled_for += Ticks::ONE;
        }
        if self.stalled_for > MAX_STALL {
            self.rushes_until = view.now() + RUSH;
        }
    }
}

/// Off the path, a wound is better than being caught by the Watcher.
fn is_exposed_off_path(view: &View, perception: &Perception) -> bool {
    let stance = view.me().stance;
    let dread = view.me().vitals.dread;
    view.options().light_costs_oil
        && !stance.on_path
        && !stance.hiding
        && (perception.hunter().is_some() || dread >= PANIC_DREAD)
}

/// With thorns on the trail and the Watcher hunting, there is no room to go round other hazards.
pub fn is_blocked_and_hunted(view: &View, perception: &Perception) -> bool {
    let is_blocked = || view.footprints().take(12).any(|tile| view.ground_at(tile) == Some(Ground::Thorns));
    view.options().light_costs_oil && perception.hunter().is_some() && is_blocked()
}
