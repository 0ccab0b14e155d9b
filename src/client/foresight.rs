//! A view that includes the effect of the inputs that the host has not applied yet. Bots and steering use it.

use super::prediction::Prediction;
use super::unsettled::Unsettled;
use super::{Client, View};
use crate::protocol::{Action, Command, Me};
use crate::rules::Lantern;

/// Shows the player as they will be after all pending inputs. With none pending, this is the client's own view.
#[derive(Debug, Default)]
pub struct Foresight {
    lantern: Lantern,
    me: Me,
    unsettled: Unsettled,
    leg: usize,
}

impl Foresight {
    pub fn view<'a>(&'a mut self, client: &'a Client) -> View<'a> {
        if client.unapplied.is_empty() {
            return client.view();
        }
        if self.leg != client.state.road.leg() {
            *self = Self { leg: client.state.road.leg(), ..Self::default() };
        }
        let me = &mut self.me;
        me.clone_from(&client.replica().me);
        for action in client.actions_on_their_way() {
            match action {
                Action::Use(slot) => drop(me.pockets.get_mut(slot).map(Option::take)),
                Action::Choose(_) => me.offer.clear(),
                _ => action.steer(&mut me.intent, me.at),
            }
        }
        match client.catch_up() {
            Some(ahead) => self.follow(client, ahead),
            None => self.lantern.clone_from(&client.lantern),
        }
        self.unsettled.review(client, &self.lantern);
        View::new(client, &self.lantern, false).with_player(&self.me).without(self.unsettled.hidden())
    }

    fn follow(&mut self, client: &Client, ahead @ Prediction { body, snare, now, .. }: Prediction) {
        let (me, terrain) = (&mut self.me, &client.map.terrain);
        let (was, tile) = (me.at.tile(), body.at.tile());
        (me.at, me.gaze, me.intent, me.snare) = (body.at, body.gaze, body.intent, snare);
        me.stance.airborne = now < body.leap.lands_at;
        if tile != was {
            me.stance.on_path = me.stance.safe || terrain.is_by_trail(tile);
            me.stance.hiding = !me.stance.airborne && terrain.ground(tile).hides() && !client.view().is_full(tile);
        }
        client.shine_ahead(&mut self.lantern, &ahead);
    }
}

impl Client {
    /// The actions that were sent but that the host has not applied yet.
    pub fn actions_on_their_way(&self) -> impl Iterator<Item = Action> {
        let commands = self.unapplied.iter().flat_map(|input| &input.commands);
        commands.filter_map(|command| if let Command::Act(action) = *command { Some(action) } else { None })
    }
}
