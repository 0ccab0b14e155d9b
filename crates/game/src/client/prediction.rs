//! Predicts where the player will be once the host has applied every pending input.

use woodlands_core::common::{Body, Breath, Lantern, Restraint, Shutter, dive_target, step_player};
use woodlands_core::grid::{Point, Ratio, Ticks};

use super::{Client, snare_prediction};
use crate::protocol::{Action, Command, Snared, Status};

#[derive(Clone, Copy, Debug)]
pub struct Prediction {
    pub body: Body,
    pub snare: Option<Snared>,
    shutter: Shutter,
    /// The tick that the prediction has reached.
    pub(super) now: Ticks,
}

impl Client {
    /// Replays the unapplied inputs from the last packet, then one more with the `pending` actions.
    /// `None` if the player cannot control their movement.
    pub fn predict(&self, pending: &[Action]) -> Option<Prediction> {
        let mut ahead = self.catch_up()?;
        self.step(&mut ahead, pending.iter());
        Some(ahead)
    }

    /// Like `predict`, but stops at the last input that was sent.
    pub fn catch_up(&self) -> Option<Prediction> {
        self.run_ahead(|_| {})
    }

    /// The player's light as of the last packet, and then after each pending input.
    pub(super) fn predicted_lanterns(&self) -> Vec<Lantern> {
        let mut lantern = self.lantern.clone();
        let mut all = vec![self.lantern.clone()];
        self.run_ahead(|ahead| {
            self.cast_predicted_light(&mut lantern, ahead);
            all.push(lantern.clone());
        });
        all
    }

    pub(super) fn cast_predicted_light(
        &self,
        lantern: &mut Lantern,
        Prediction { body, shutter, now, .. }: &Prediction,
    ) {
        let lens = self.state.lights.lens(&self.replica().me.stats);
        lantern.update(lens, &self.map.terrain, body.at, body.gaze, shutter.is_shut(*now));
    }

    fn run_ahead(&self, mut after_each: impl FnMut(&Prediction)) -> Option<Prediction> {
        let view = self.view();
        let me = &self.replica().me;
        if view.is_dragged() || view.is_controlled() || me.ending.is_some() || !view.status().is_in_woods() {
            return None;
        }
        // Time stands still for a question that has no deadline.
        if view.story().question.as_ref().is_some_and(|question| question.until.is_none()) {
            return None;
        }
        let mut ahead =
            Prediction { body: self.body(), snare: me.snare, shutter: view.flame().shutter, now: view.now() };
        ahead.body.at = snare_prediction::tethered(ahead.body.at, me.snare, &view);
        for input in &self.unapplied {
            let actions =
                input.commands.iter().filter_map(|it| if let Command::Act(it) = it { Some(it) } else { None });
            self.step(&mut ahead, actions);
            after_each(&ahead);
        }
        Some(ahead)
    }

    /// The body from the last packet. Before the first packet, it is estimated from the replica.
    fn body(&self) -> Body {
        let me = &self.replica().me;
        let breath = Breath { left: Ratio::of(me.vitals.breath.into(), 100), is_winded: me.stance.winded };
        let from_host = Body { at: me.at, gaze: me.gaze, intent: me.intent, breath, ..Body::default() };
        self.applied.map_or(from_host, |applied| applied.body)
    }

    fn step<'a>(&self, ahead: &mut Prediction, actions: impl Iterator<Item = &'a Action>) {
        let terrain = &self.map.terrain;
        let tuning = &*self.scenario.tuning;
        let replica = self.replica();
        ahead.now += Ticks::ONE;
        ahead.snare.take_if(|snare| ahead.now > snare.until);
        let own = &self.state.party.own;
        let body = &mut ahead.body;
        let is_held = ahead.snare.is_some() || own.status == Status::Downed;
        for action in actions {
            match action {
                Action::Jump if !is_held => body.jump(ahead.now, &replica.me.stats),
                Action::Shutter(shut) => ahead.shutter.set(*shut, ahead.now, &replica.me.stats),
                Action::Interact if !is_held => self.interact(body, ahead.now),
                _ => action.apply_to_intent(&mut body.intent, body.at),
            }
        }
        let from = body.at.tile();
        let push = is_held.then_some(Point::ZERO).or_else(|| body.fling_step(ahead.now));
        step_player(body, Restraint { push, is_held, is_helpless: false }, &replica.me.stats, terrain, tuning);
        body.fling_from_log(from, ahead.now, terrain, &replica.me.stats);
        if !is_held && !replica.me.stats.weightless && ahead.now >= own.safe_until {
            ahead.snare = snare_prediction::triggered_by(body, ahead.now, &self.view());
        }
    }

    fn interact(&self, body: &mut Body, now: Ticks) {
        let view = self.view();
        let reach = self.scenario.tuning.player.reach;
        let can_rescue = view.me().rescue.is_none() && view.cries().any(|(at, _)| at.is_within(reach, body.at));
        if can_rescue || view.party().friend_in_need(body.at).is_some() {
            body.intent.walk = None;
        } else if !view.can_bargain(body.at)
            && view.prop_in_reach_of(body.at).is_none()
            && let Some(cover) = dive_target(&self.map.terrain, body.at, reach, |log| view.is_log_full(log))
        {
            body.dive(now, cover);
        }
    }
}
