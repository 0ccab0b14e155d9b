//! The root snare controller: predicts snares, so that the player is shown to stop where the server will stop them.

use woodlands_core::common::{Body, EnemyState, TuningKey};
use woodlands_core::grid::{Point, Studs, Ticks};

use super::View;
use crate::protocol::{Creature, Snared};

static TRIGGER: TuningKey<Studs> = TuningKey::named("snare.trigger");
static TETHER: TuningKey<Studs> = TuningKey::named("snare.tether");
static HOLD: TuningKey<Ticks> = TuningKey::named("snare.hold");

/// The hold of the snare that this body triggers, if any. A snare that has fired is not `Idle`, and never fires again.
pub fn triggered_by(body: &Body, now: Ticks, view: &View) -> Option<Snared> {
    let replica = view.replica();
    let is_trodden_on = |snare: &&Creature| {
        snare.model.is_hidden_snare()
            && snare.state == EnemyState::Idle
            && snare.at.is_within(view.number(snare, &TRIGGER), body.at)
    };
    let snare = replica
        .creatures
        .iter()
        .find(is_trodden_on)
        .filter(|_| now >= body.leap.lands_at && !replica.me.stance.safe)?;
    Some(Snared { by: snare.id, anchor: snare.at, until: now + view.number(snare, &HOLD) })
}

/// Limits a position to the tether of the snare that holds the player.
pub fn tethered(at: Point, hold: Option<Snared>, view: &View) -> Point {
    let Some(hold) = hold else { return at };
    let snare = view.replica().creature(hold.by);
    hold.anchor.towards(at, snare.map_or_else(|| view.tuning().get(&TETHER), |snare| view.number(snare, &TETHER)))
}
