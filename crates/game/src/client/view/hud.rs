//! The part of a view that the status bar, the message line and the result screens use.

use woodlands_core::common::{Alarm, EnemyKind, Headline, ModifierId};
use woodlands_core::grid::{Ratio, Studs, Ticks};

use super::View;
use crate::client::{CueSource, KnownShrine, ShrineRefusal, Sighting};
use crate::protocol::{Notice, Scorecard};

const FORK_SEEN_FROM: Studs = Studs::whole(24);

const PLACE_NAME_SHOWN_FOR: Ticks = Ticks::seconds(4);

/// How long the screen shows that a modifier fired.
const ACTIVATION_SHOWN_FOR: Ticks = Ticks::seconds(2);

const SHRINE_READABLE_WITHIN: Studs = Studs::whole(12);

#[derive(Clone, Copy)]
pub struct HudView<'a> {
    view: View<'a>,
}

#[doc(hidden)]
impl<'a> View<'a> {
    pub fn hud(&self) -> HudView<'a> {
        HudView { view: *self }
    }
}

impl<'a> HudView<'a> {
    pub fn level_name(&self) -> &'a str {
        &self.view.client.map.name
    }

    pub fn notice(&self) -> Option<Notice> {
        if let CueSource::Notice(notice) = self.view.hearing().notice_cue()?.source { Some(notice) } else { None }
    }

    /// False once no creature is in a state that the headline speaks of.
    pub fn is_still_true(&self, headline: &Headline) -> bool {
        let mut in_state = self.view.replica().creatures.iter().filter(|it| headline.lasts_while.contains(&it.state));
        headline.lasts_while.is_empty() || in_state.any(|it| it.kind.definition().headlines.contains(headline))
    }

    /// The size of a wound taken within the last `time`.
    pub fn hurt_within(&self, time: Ticks) -> Option<u16> {
        self.recent(self.view.client.state.memory.hurt.as_ref(), time).copied()
    }

    pub fn kinds_met(&self) -> &'a [EnemyKind] {
        &self.view.client.state.memory.met
    }

    fn recent<T>(&self, noted: Option<&'a (T, Ticks)>, time: Ticks) -> Option<&'a T> {
        noted.filter(|(_, when)| self.view.now() < *when + time).map(|(what, _)| what)
    }

    /// Whether the player is near the end of a leg that forks.
    pub fn is_at_fork(&self) -> bool {
        let trail = &self.view.map().trail;
        self.view.current_leg().ways.len() > 1
            && trail.along(trail.last()) - trail.along(self.view.client.nearest_node) <= FORK_SEEN_FROM
            || self.view.steering().is_about_to_take_fork()
    }

    /// A distance as a fraction of the whole road, assuming the first way at each remaining fork.
    pub fn fraction_of_road(&self, distance: Studs) -> Ratio {
        let all_legs = self.view.legs();
        let ahead =
            std::iter::successors(self.view.current_leg().ways.first(), |&&leg| all_legs.get(leg)?.ways.first());
        let legs =
            self.view.road().legs().chain(ahead.copied().take(all_legs.len())).filter_map(|leg| all_legs.get(leg));
        Ratio::of(distance.0, legs.map(|leg_info| leg_info.map.trail.along(leg_info.map.trail.last()).0).sum())
    }

    pub fn scorecard(&self) -> &'a Scorecard {
        &self.view.client.state.scorecard
    }

    /// The name of the chunk that the player has just entered, if it has one.
    pub fn place_name(&self) -> Option<&'a str> {
        let (chunk, since) = self.view.client.state.locale;
        let name = self.view.current_leg().locales.get(chunk)?.name.as_str();
        (!name.is_empty() && self.view.now() < since + PLACE_NAME_SHOWN_FOR).then_some(name)
    }

    /// The modifiers that have fired in this game.
    pub fn activated_modifiers(&self) -> impl Iterator<Item = ModifierId> + use<'a> {
        self.view.client.state.tokens.signs.iter().map(|&(modifier, _)| modifier)
    }

    /// The modifiers that fired just now, latest first.
    pub fn recent_activations(&self) -> impl Iterator<Item = (ModifierId, Ticks)> + use<'a> {
        let now = self.view.now();
        self.view
            .client
            .state
            .tokens
            .signs
            .iter()
            .rev()
            .copied()
            .take_while(move |&(_, when)| now < when + ACTIVATION_SHOWN_FOR)
    }

    /// The shrine that is near enough for its bargain to be read, unless a howl has silenced it.
    pub fn offered_shrine(&self) -> Option<KnownShrine<'a>> {
        let shrine = self.view.shrine_within(SHRINE_READABLE_WITHIN, self.view.at());
        shrine.filter(|&it| self.view.shrine_refusal(it) != Some(ShrineRefusal::Howl))
    }

    /// The alarm that a creature raises, if it is near enough.
    pub fn alarm_of(&self, it: &Sighting) -> Option<&'static Alarm> {
        let is_near = |reach| it.at().is_within(self.view.number(&it.creature, reach), self.view.at());
        it.state_info().alarm.as_ref().filter(|alarm| alarm.within.as_ref().is_none_or(is_near))
    }

    /// How far along the trail each campfire is.
    pub fn campfire_progress(&self) -> impl Iterator<Item = Ratio> + use<'a> {
        let view = self.view;
        let map = &self.view.client.map;
        map.terrain.campfires().iter().take(32).map(move |&fire| view.progress_at(map.trail.nearest(fire)))
    }
}
