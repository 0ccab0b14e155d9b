//! Two counters can each forbid what the other needs. Oil burns meanwhile, and off the path dread fills, so in the
//! end it takes the blow.

use crate::bots::senses::Senses;
use crate::client::View;
use crate::grid::{Ratio, Ticks};
use crate::rules::Ground;

/// Longer than any errand, or a wait for the moon.
const LASTS: Ticks = Ticks::seconds(14);
/// How long it then runs on, whatever is in the way.
const RUSH: Ticks = Ticks::seconds(3);
/// The dread, in percent, from which nothing keeps it off the path.
const TERRIFIED: u8 = 80;

#[derive(Default)]
pub struct Patience {
    furthest: Ratio,
    /// How long it has been kept from getting further.
    kept_for: Ticks,
    rushes_until: Ticks,
}

impl Patience {
    pub fn is_spent(&self, view: &View, senses: &Senses) -> bool {
        (view.now() < self.rushes_until || is_caught_out(view, senses)) && senses.howl.is_none()
    }

    /// One of a party also waits for friends, which counts only while a creature `is_in_the_way` too.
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

/// A wound is better than the Watcher.
fn is_caught_out(view: &View, senses: &Senses) -> bool {
    let (stance, dread) = (view.me().stance, view.me().vitals.dread);
    view.oil().is_some() && !stance.on_path && !stance.hiding && (senses.hunter().is_some() || dread >= TERRIFIED)
}

/// There is no going wide of anything then.
pub fn is_choked_and_hunted(view: &View, senses: &Senses) -> bool {
    let is_choked = || view.footprints().take(12).any(|tile| view.ground_at(tile) == Some(Ground::Thorns));
    view.oil().is_some() && senses.hunter().is_some() && is_choked()
}
