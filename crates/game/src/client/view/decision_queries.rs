//! The part of a view that bots and the input code use to choose a step, a gaze or an action.

use woodlands_core::common::{Footstep, Ground, ModifierId, Rule};
use woodlands_core::grid::{Rect, Studs, Ticks, Tile};

use super::View;
use crate::client::Sighting;

#[derive(Clone, Copy)]
pub struct SteeringView<'a> {
    view: View<'a>,
}

#[doc(hidden)]
impl<'a> View<'a> {
    pub fn steering(&self) -> SteeringView<'a> {
        SteeringView { view: *self }
    }
}

impl<'a> SteeringView<'a> {
    /// Whether another step or two would take one of several ways.
    pub fn is_about_to_take_fork(&self) -> bool {
        let is_goal = |tile| self.view.map().terrain.ground(tile) == Ground::Goal;
        self.view.current_leg().ways.len() > 1 && Rect::around(self.view.me().at.tile(), 2).tiles().any(is_goal)
    }

    /// The rules of the player's gear and boons, each with whether its cooldown is over.
    pub fn active_rules(&self) -> impl Iterator<Item = (&'a Rule, bool)> + use<'a> {
        let tuning = self.view.tuning();
        let signs = &self.view.client.state.tokens.signs;
        let now = self.view.now();
        let modifiers = (0..tuning.gear.len())
            .map(ModifierId::Gear)
            .chain(self.view.me().boons.iter().copied().map(ModifierId::Boon));
        modifiers.flat_map(move |modifier| {
            let has_rested = move |rest| !signs.iter().any(|&(other, when)| other == modifier && now < when + rest);
            tuning
                .modifier(modifier)
                .rules
                .iter()
                .map(move |rule| (rule, rule.rest == Ticks(0) || has_rested(rule.rest)))
        })
    }

    /// How far such a step of the player's would be heard.
    pub fn earshot(&self, step: Footstep) -> Studs {
        let is_silent = step.is_silenced(self.view.stats(), self.view.is_shuttered());
        let carries = if is_silent { Studs(0) } else { step.range(self.view.tuning()) };
        self.view.weather_at(self.view.at().tile()).map_or(carries, |weather| weather.noise_range(carries, true))
    }

    /// The footfall of a normal walk on the ground under the player.
    pub fn walking_footfall(&self) -> Footstep {
        Footstep::walking_on(self.view.ground_at(self.view.at().tile()).unwrap_or(Ground::Grass))
    }

    /// The player's next footfall if they keep moving as they are, or start to walk.
    pub fn footfall(&self) -> Footstep {
        let me = self.view.me();
        match me.intent.velocity(me.gaze, true, &me.stats) {
            _ if me.stance.airborne => Footstep::Landing,
            _ if me.intent.sprint && me.intent.walk.is_some() && !me.stance.winded => Footstep::Sprint,
            step if step.dot(me.gaze.vector()) < 0 => Footstep::Creep,
            _ => self.walking_footfall(),
        }
    }

    /// When the latest warning to stand still began, while it lasts.
    pub fn halt_warning_since(&self) -> Option<Ticks> {
        // One tile of margin, because the player's next step could take them into range.
        let is_near = |it: &Sighting, reach| {
            it.at().is_within(self.view.number(&it.creature, reach) + Studs::TILE, self.view.at())
        };
        let halts =
            |it: &Sighting| it.is_seen() && it.state_info().halts_within.as_ref().is_some_and(|at| is_near(it, at));
        self.view.creatures().filter(halts).map(|it| it.creature.since).max()
    }

    /// Whether turning to a tile would light it.
    pub fn could_light(&self, tile: Tile) -> bool {
        self.view.lantern.in_view().contains(self.view.lantern.tile(), tile)
    }

    /// Like `is_shuttered`, but also correct while the player is dragged and the lantern casts no light.
    pub fn is_shutter_closed(&self) -> bool {
        self.view
            .lantern
            .heading()
            .map_or_else(|| self.view.flame().shutter.is_shut(self.view.now()), |_| self.view.is_shuttered())
    }
}
