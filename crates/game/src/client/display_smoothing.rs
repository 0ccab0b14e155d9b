//! Applies easing and prediction for display. Neither ever affects a command.

use std::time::Duration;

use woodlands_core::common::Lantern;

use super::enemy_sprites::{CreaturePose, Sprites};
use super::unconfirmed_flowers::UnconfirmedFlowers;
use super::{Client, Sighting, View};
use crate::protocol::Action;

/// Shows the player at their predicted position, and moves creatures smoothly between ticks.
#[derive(Clone, Debug, Default)]
pub struct Animator {
    lantern: Lantern,
    sprites: Sprites,
    unconfirmed: UnconfirmedFlowers,
    is_snared: bool,
    leg: usize,
    /// Whether to show every creature that the client knows of, seen or not.
    pub reveal: bool,
}

impl Animator {
    /// Shows the player as their next input will leave them, if `pending` is what they do in it.
    pub fn predict(&mut self, client: &Client, pending: &[Action]) {
        if std::mem::replace(&mut self.leg, client.state.road.leg()) != client.state.road.leg() {
            self.lantern = Lantern::default();
        }
        if let Some(ahead) = client.predict(pending) {
            client.cast_predicted_light(&mut self.lantern, &ahead);
            self.is_snared = ahead.snare.is_some();
        } else {
            self.copy(client);
        }
        self.unconfirmed.update(client, &self.lantern);
    }

    /// Shows the player exactly where the client has them.
    pub fn follow(&mut self, client: &Client) {
        self.copy(client);
        self.unconfirmed = UnconfirmedFlowers::default();
    }

    fn copy(&mut self, client: &Client) {
        self.lantern.clone_from(&client.lantern);
        self.is_snared = client.replica().me.snare.is_some();
    }

    /// Moves the sprites on by one frame. True if another frame would move them further.
    pub fn frame(&mut self, client: &Client, elapsed: Duration) -> bool {
        self.sprites.frame(&View::new(client, &self.lantern, self.reveal), elapsed)
    }

    /// Shows the client as it is, with nothing left to ease or build.
    pub fn settle(&mut self, client: &Client) {
        self.follow(client);
        self.sprites.settle(&client.view());
    }

    pub fn view<'a>(&'a self, client: &'a Client) -> View<'a> {
        View::new(client, &self.lantern, self.reveal).hiding(self.unconfirmed.hidden())
    }

    /// Whether roots hold the player, or will by the next tick.
    pub fn is_snared(&self) -> bool {
        self.is_snared
    }

    /// Where and how to draw a creature.
    pub fn pose(&self, sighting: &Sighting, view: &View) -> CreaturePose {
        self.sprites.pose(sighting, view)
    }
}
