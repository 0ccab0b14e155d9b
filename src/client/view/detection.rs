//! What the player can tell about being detected: how far their steps are heard, and creatures' warnings.

use super::View;
use crate::client::Sighting;
use crate::common::{Alarm, Footstep, Ground};
use crate::grid::{Studs, Ticks};
use crate::protocol::Creature;

impl View<'_> {
    /// How far such a step of the player's would be heard.
    pub(crate) fn earshot(&self, step: Footstep) -> Studs {
        let is_silent = step.is_silenced(self.stats(), self.is_shuttered());
        let carries = if is_silent { Studs(0) } else { step.range(self.tuning()) };
        self.weather_at(self.at().tile()).map_or(carries, |weather| weather.noise_range(carries, true))
    }

    /// The footfall of a normal walk on the ground under the player.
    pub(crate) fn walking_footfall(&self) -> Footstep {
        Footstep::walking_on(self.ground_at(self.at().tile()).unwrap_or(Ground::Grass))
    }

    /// The player's next footfall if they keep moving as they are, or start to walk.
    pub(crate) fn footfall(&self) -> Footstep {
        let me = self.me();
        match me.intent.velocity(me.gaze, true, &me.stats) {
            _ if me.stance.airborne => Footstep::Landing,
            _ if me.intent.sprint && me.intent.walk.is_some() && !me.stance.winded => Footstep::Sprint,
            step if step.dot(me.gaze.vector()) < 0 => Footstep::Creep,
            _ => self.walking_footfall(),
        }
    }

    /// The distance within which a listening creature is a danger, and whether the player is silent now.
    pub(crate) fn hearing_ring(&self) -> (Studs, bool) {
        let heard_from = self.earshot(self.footfall());
        if heard_from > Studs(0) { (heard_from, false) } else { (self.earshot(self.walking_footfall()), true) }
    }

    pub(super) fn is_close_enough_to_show(&self, it: &Creature) -> bool {
        let within = it.model.state_info(it.state).shows_within.as_ref();
        within.is_some_and(|reach| it.at.is_within(self.tuning().get(reach), self.at()))
    }

    /// The alarm that a creature raises, if it is near enough.
    pub(crate) fn alarm_of(&self, it: &Sighting) -> Option<&'static Alarm> {
        let is_near = |reach| it.at().is_within(self.tuning().get(reach), self.at());
        it.bearing().alarm.as_ref().filter(|alarm| alarm.within.as_ref().is_none_or(is_near))
    }

    /// When the latest warning to stand still began, while it lasts.
    pub(crate) fn halt_warning_since(&self) -> Option<Ticks> {
        // One tile of margin, because the player's next step could take them into range.
        let is_near = |it: &Sighting, reach| it.at().is_within(self.tuning().get(reach) + Studs::TILE, self.at());
        let halts =
            |it: &Sighting| it.is_seen() && it.bearing().halts_within.as_ref().is_some_and(|at| is_near(it, at));
        self.creatures().filter(halts).map(|it| it.creature.since).max()
    }
}
