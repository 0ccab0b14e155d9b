//! The root snare controller: predicts snares, so that the player is shown to stop where the server will stop them.

use crate::common::{Body, EnemyState, Tuning, TuningKey};
use crate::grid::{Point, Studs, Ticks};
use crate::protocol::{Creature, Replica, Snared};

static TRIGGER: TuningKey<Studs> = TuningKey::named("snare.trigger");
static TETHER: TuningKey<Studs> = TuningKey::named("snare.tether");
static HOLD: TuningKey<Ticks> = TuningKey::named("snare.hold");

/// The hold of the snare that this body triggers, if any. A snare that has fired is not `Idle`, and never fires again.
pub fn triggered_by(body: &Body, now: Ticks, replica: &Replica, tuning: &Tuning) -> Option<Snared> {
    let is_trodden_on = |snare: &&Creature| {
        snare.model.is_hidden_snare()
            && snare.state == EnemyState::Idle
            && snare.at.is_within(tuning.get(&TRIGGER), body.at)
    };
    let snare = replica
        .creatures
        .iter()
        .find(is_trodden_on)
        .filter(|_| now >= body.leap.lands_at && !replica.me.stance.safe)?;
    Some(Snared { by: snare.id, anchor: snare.at, until: now + tuning.get(&HOLD) })
}

/// Limits a position to the tether of the snare that holds the player.
pub fn tethered(at: Point, hold: Option<Snared>, tuning: &Tuning) -> Point {
    hold.map_or(at, |hold| hold.anchor.towards(at, tuning.get(&TETHER)))
}
