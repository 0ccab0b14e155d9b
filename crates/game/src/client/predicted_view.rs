//! A view that includes the effect of the inputs that the host has not applied yet. Bots and steering use it.

use woodlands_core::common::Lantern;

use super::prediction::Prediction;
use super::unconfirmed_flowers::UnconfirmedFlowers;
use super::{Client, View};
use crate::protocol::{Action, Command, Me};

/// Shows the player as they will be after all pending inputs. With none pending, this is the client's own view.
#[derive(Debug, Default)]
pub struct PredictedView {
    lantern: Lantern,
    me: Me,
    unconfirmed: UnconfirmedFlowers,
    leg: usize,
}

impl PredictedView {
    pub fn view<'a>(&'a mut self, client: &'a Client) -> View<'a> {
        if client.unapplied.is_empty() {
            return client.view();
        }
        if self.leg != client.state.road.leg() {
            *self = Self { leg: client.state.road.leg(), ..Self::default() };
        }
        let me = &mut self.me;
        me.clone_from(&client.replica().me);
        for action in client.pending_actions() {
            match action {
                Action::Use(slot) => drop(me.pockets.get_mut(slot).map(Option::take)),
                Action::Choose(_) => me.offer.clear(),
                _ => action.apply_to_intent(&mut me.intent, me.at),
            }
        }
        match client.catch_up() {
            Some(ahead) => self.apply_prediction(client, ahead),
            None => self.lantern.clone_from(&client.lantern),
        }
        self.unconfirmed.update(client, &self.lantern);
        View::new(client, &self.lantern, false).with_player(&self.me).hiding(self.unconfirmed.hidden())
    }

    fn apply_prediction(&mut self, client: &Client, ahead @ Prediction { body, snare, now, .. }: Prediction) {
        let me = &mut self.me;
        let terrain = &client.map.terrain;
        let was = me.at.tile();
        let tile = body.at.tile();
        me.at = body.at;
        me.gaze = body.gaze;
        me.intent = body.intent;
        me.snare = snare;
        me.stance.airborne = now < body.leap.lands_at;
        if tile != was {
            me.stance.on_path = me.stance.safe || terrain.is_by_trail(tile);
            me.stance.hiding = !me.stance.airborne && terrain.ground(tile).hides() && !client.view().is_log_full(tile);
        }
        client.cast_predicted_light(&mut self.lantern, &ahead);
    }
}

impl Client {
    /// The actions that were sent but that the host has not applied yet.
    pub fn pending_actions(&self) -> impl Iterator<Item = Action> {
        let commands = self.unapplied.iter().flat_map(|input| &input.commands);
        commands.filter_map(|command| if let Command::Act(action) = *command { Some(action) } else { None })
    }
}
