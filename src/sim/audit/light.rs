//! What must hold of lanterns: that a closed one is dark, and that server and client agree on each.

use super::check::{Check, all_hold};
use crate::client::View;
use crate::protocol::NetworkId;
use crate::server::{PlayerFacts, Setup};

pub fn check_flame(setup: &Setup, now: &PlayerFacts) -> Check {
    let casts_cone = now.lens.is_some_and(|lens| lens.cone > 0);
    all_hold(
        NetworkId(now.id.0),
        [
            (now.oil.is_some() == setup.level.plan().oil.is_some(), "a player and their level differ on having oil"),
            (!(now.shuttered && casts_cone), "a closed lantern casts its cone"),
        ],
    )
}

/// `view` is that of a client which has heard of this tick.
pub fn check_view(now: &PlayerFacts, view: &View) -> Check {
    let told = (view.oil().map(f64::from), view.flame().shutter.is_shut(view.now()));
    let lenses = now.lens.zip(view.lantern().gaze().map(|_| view.lantern().lens())).filter(|_| now.oil.is_some());
    all_hold(
        NetworkId(now.id.0),
        [
            (told == (now.oil.map(f64::ceil), now.shuttered), "a client is wrong about its oil or its shutter"),
            (lenses.is_none_or(|(cast, shown)| cast.tamed() == shown), "a client is wrong about its light"),
        ],
    )
}
