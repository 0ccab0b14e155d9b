//! Snares, as the client predicts them, so that the eye stops where the server will.

use super::Replica;
use super::replica::{Creature, Snared};
use crate::grid::{Point, Studs};
use crate::protocol::NetworkId;
use crate::rules::{EnemyState, Model, Tuning};

#[derive(Clone, Debug, Default)]
pub struct RootSnare {
    fired: Vec<NetworkId>,
    /// A hold that the server has not confirmed yet.
    expected: Option<Snared>,
}

impl RootSnare {
    /// Where a predicted step to `to` ends, and whether a snare holds the player there.
    pub fn restrain(&mut self, replica: &Replica, tuning: &Tuning, to: Point, is_jumping: bool) -> (Point, bool) {
        self.correct(replica, tuning, is_jumping);
        if let Some(hold) = replica.me.snare {
            return (hold.anchor.towards(replica.me.at, tuning.snare.tether), true);
        }
        if self.expected.is_none() && !is_jumping && !replica.me.stance.safe {
            let is_armed = |snare: &&Creature| snare.model == Model::CrackedEarth && !self.fired.contains(&snare.id);
            let snare =
                replica.creatures.iter().filter(is_armed).find(|snare| snare.at.is_within(tuning.snare.trigger, to));
            self.expected =
                snare.map(|snare| Snared { by: snare.id, anchor: snare.at, until: replica.tick + tuning.snare.hold });
        }
        match self.expected {
            // The player is carried no further in than the edge that set it off.
            Some(hold) if replica.me.at.is_within(tuning.snare.trigger, hold.anchor) => (replica.me.at, true),
            expected => (to, expected.is_some()),
        }
    }

    /// Takes the server's word on which snares have fired, and drops a hold that never came.
    fn correct(&mut self, replica: &Replica, tuning: &Tuning, is_jumping: bool) {
        let has_fired = |snare: &&Creature| snare.model == Model::CrackedEarth && snare.state != EnemyState::Idle;
        self.fired.clear();
        self.fired.extend(replica.creatures.iter().filter(has_fired).map(|snare| snare.id));
        let is_near = |hold: &Snared| replica.me.at.is_within(tuning.snare.trigger + Studs::whole(1), hold.anchor);
        let is_moving = replica.me.intent.walk.is_some();
        self.expected =
            self.expected.filter(|hold| is_near(hold) && is_moving && !is_jumping && !self.fired.contains(&hold.by));
    }
}
