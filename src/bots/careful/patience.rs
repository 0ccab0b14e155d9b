//! Breaks deadlocks. Two counters can each forbid what the other needs, while oil burns and dread rises.
//! After a time without progress, the bot runs on and accepts the damage.

use crate::bots::senses::Senses;
use crate::client::View;
use crate::grid::{Ratio, Ticks};
use crate::rules::Ground;

/// Longer than any detour, or a wait for the moon.
const LASTS: Ticks = Ticks::seconds(14);
/// How long it then runs on, whatever is in the way.
const RUSH: Ticks = Ticks::seconds(3);
/// From this dread, in percent, the bot returns to the path whatever is in the way.
const TERRIFIED: u8 = 80;

#[derive(Default)]
pub struct Patience {
    furthest: Ratio,
    /// The time since it last made progress.
    kept_for: Ticks,
    rushes_until: Ticks,
}

impl Patience {
    pub fn is_spent(&self, view: &View, senses: &Senses) -> bool {
        (view.now() < self.rushes_until || is_caught_out(view, senses)) && senses.howl.is_none()
    }

    /// In a party the bot also waits for friends, so time counts only while a creature `is_in_the_way`.
    pub fn wear(&mut self, view: &View, senses: &Senses, is_in_the_way: bool) {
        let has_cause_to_wait = senses.howl.is_some() || view.is_held() || view.me().stance.safe;
        if view.progress() > self.furthest {
            (self.furthest, self.kept_for) = (view.progress(), Ticks(0));
        } else if view.oil().is_some() && !has_cause_to_wait && (is_in_the_way || senses.friends.is_empty()) {
            self.kept_for += Ticks::ONE;
        }
        if self.kept_for > LASTS {
            self.rushes_until = view.now() + RUSH;
        }
    }
}

/// Off the path, a wound is better than being caught by the Watcher.
fn is_caught_out(view: &View, senses: &Senses) -> bool {
    let (stance, dread) = (view.me().stance, view.me().vitals.dread);
    view.oil().is_some() && !stance.on_path && !stance.hiding && (senses.hunter().is_some() || dread >= TERRIFIED)
}

/// With thorns on the trail and the Watcher hunting, there is no room to go round other hazards.
pub fn is_choked_and_hunted(view: &View, senses: &Senses) -> bool {
    let is_choked = || view.footprints().take(12).any(|tile| view.ground_at(tile) == Some(Ground::Thorns));
    view.oil().is_some() && senses.hunter().is_some() && is_choked()
}
