//! Easing and prediction. They are for the eye only, and never feed a command.

use std::time::Duration;

use super::enemy::Sprites;
use super::root_snare::RootSnare;
use super::{Client, Manner, Part, Sighting, View};
use crate::grid::Point;
use crate::protocol::Action;
use crate::rules::{Lantern, slide};

/// Shows the player a tick ahead, so that a key shows at once, and creatures gliding between ticks.
#[derive(Clone, Debug, Default)]
pub struct Animator {
    lantern: Lantern,
    snares: RootSnare,
    sprites: Sprites,
    is_snared: bool,
    /// Whether to show all that the client has heard of, seen or not.
    pub reveal: bool,
}

impl Animator {
    /// Shows the player as the next tick will leave them, if `pending` is what they do in it.
    pub fn predict(&mut self, client: &Client, pending: &[Action]) {
        let (view, me) = (client.view(), &client.replica().me);
        if view.is_dragged() || view.is_controlled() || me.ending.is_some() {
            return self.follow(client);
        }
        let (terrain, mut intent) = (&client.welcome.map.terrain, me.intent);
        for action in pending {
            action.steer(&mut intent, me.at);
        }
        let gaze = if me.snare.is_some() { intent.aim.unwrap_or(me.gaze) } else { intent.gaze(me.gaze) };
        let step = slide(terrain, me.at, intent.velocity(gaze, !me.stance.winded, &me.traits));
        let is_jumping = me.stance.airborne || pending.contains(&Action::Jump);
        let at;
        (at, self.is_snared) = self.snares.restrain(client.replica(), view.tuning(), step, is_jumping);
        self.lantern.shine(terrain, at, Some(gaze), &me.traits);
    }

    /// Shows the player exactly where the client has them.
    pub fn follow(&mut self, client: &Client) {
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
        View::new(client, &self.lantern, self.reveal)
    }

    /// Whether roots hold the player, or will by the next tick.
    pub fn is_snared(&self) -> bool {
        self.is_snared
    }

    /// Where to draw a creature, and its parts.
    pub fn sprite<'a>(
        &self,
        sighting: &Sighting,
        view: &View<'a>,
        manner: Manner,
    ) -> (Point, impl Iterator<Item = Part> + use<'a>) {
        self.sprites.draw(sighting, view, manner)
    }
}
