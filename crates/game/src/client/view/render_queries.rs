//! The part of a view that only the picture of the woods uses.

use woodlands_core::common::Lantern;
use woodlands_core::grid::{Point, Ratio, Studs, Ticks, Tile};

use super::View;
use crate::protocol::{Creature, LampState};

const THROW_SHOWN_FOR: Ticks = Ticks(18);

#[derive(Clone, Copy)]
pub struct PictureView<'a> {
    view: View<'a>,
}

#[doc(hidden)]
impl<'a> View<'a> {
    pub fn picture(&self) -> PictureView<'a> {
        PictureView { view: *self }
    }
}

impl<'a> PictureView<'a> {
    pub fn is_revealed(&self) -> bool {
        self.view.reveal
    }

    pub fn palette(&self) -> &'a [u16] {
        &self.view.client.scenario.palette
    }

    /// The other players.
    pub fn other_players(&self) -> impl Iterator<Item = Point> + use<'a> {
        self.view.replica().others.iter().map(|&(_, at)| at)
    }

    /// Where the saved Quirkymals now rest.
    pub fn saved_positions(&self) -> &'a [Point] {
        &self.view.client.state.memory.resting
    }

    /// What the player is struggling against.
    pub fn captor(&self) -> Option<&'a Creature> {
        self.view.replica().creature(self.view.drag().flower).filter(|_| self.view.is_dragged())
    }

    /// The start and end of a recent throw, and the progress of its animation.
    pub fn recent_throw(&self) -> Option<(Point, Point, Ratio)> {
        let throw = self.view.client.state.tokens.throw.filter(|it| self.view.now() < it.when + THROW_SHOWN_FOR)?;
        Some((throw.from, throw.to, Ratio::of((self.view.now() - throw.when).0.into(), THROW_SHOWN_FOR.0.into())))
    }

    /// The distance within which a listening creature is a danger, and whether the player is silent now.
    pub fn hearing_ring(&self) -> (Studs, bool) {
        let heard_from = self.view.steering().earshot(self.view.steering().footfall());
        if heard_from > Studs(0) {
            (heard_from, false)
        } else {
            (self.view.steering().earshot(self.view.steering().walking_footfall()), true)
        }
    }

    /// The campfires within `radius` whose light has been seen.
    pub fn campfires(&self, radius: Studs) -> impl Iterator<Item = Tile> + use<'a> {
        let view = self.view;
        self.view
            .client
            .map
            .terrain
            .campfires_near(self.view.at(), radius)
            .filter(move |&fire| view.ground_at(fire).is_some())
    }

    /// How far the ground shows all round.
    pub fn glow(&self) -> Studs {
        if self.view.eyes_adjusted() { self.view.dark_glow() } else { self.view.tuning().sight.glow }
    }

    /// The nearby lights that no player holds.
    pub fn lamps(&self) -> impl Iterator<Item = (&'a LampState, &'a Lantern)> + use<'a> {
        self.view.client.state.lights.lamps.iter().zip(&self.view.client.lamps)
    }
}
