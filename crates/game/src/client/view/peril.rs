//! How close the player is to harm, by what they can see and hear.

use woodlands_core::common::Property;
use woodlands_core::grid::Studs;

use super::View;
use crate::client::Sighting;

/// A creature further away than this adds nothing.
const NEAR: Studs = Studs::whole(14);
/// The peril of an active creature that touches the player, and of being held.
const AT_HAND: f64 = 10.0;
/// How many times worse a creature is whose touch kills.
const LETHAL: f64 = 3.0;

#[doc(hidden)]
impl View<'_> {
    /// From 0 up, with no unit. It is only for comparing moments.
    pub fn peril(&self) -> f64 {
        if self.me().stance.safe || self.me().ending.is_some() {
            return 0.0;
        }
        let near = self.replica().creatures.iter().filter(|it| it.at.is_within(NEAR, self.at()));
        let known = near.filter(|it| self.hearing().cue_of(it).is_some());
        let active = known.map(|&creature| Sighting { creature, is_seen: true }).filter(Sighting::is_active);
        let threat = |sighting: Sighting| {
            let closeness = 1.0 - sighting.at().distance(self.at()).0 as f64 / NEAR.0 as f64;
            let kills = sighting.kind().has(Property::SweepsTrail) || sighting.kind().has(Property::HuntsOffPath);
            let is_friend = sighting.kind().has(Property::CanBeRescued) && sighting.state_info().tell.is_none();
            let weight = if kills { LETHAL } else { f64::from(!is_friend) };
            closeness * weight
        };
        let threats = active.map(threat).sum::<f64>() + f64::from(self.is_held()) + self.mind();
        let wounds = 1.0 - f64::from(self.me().vitals.health) / f64::from(self.me().stats.health.max(1));
        AT_HAND * threats * (1.0 + wounds.max(0.0))
    }
}
