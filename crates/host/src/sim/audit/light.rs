//! The invariants of lanterns: a closed one is dark, and the server and client agree on each.

use woodlands_core::common::Lens;
use woodlands_game::client::View;
use woodlands_game::protocol::NetworkId;
use woodlands_game::server::{PlayerFacts, Setup};

use super::check_helpers::{Check, all_hold};

pub fn check_flame(setup: &Setup, now: &PlayerFacts) -> Check {
    let is_as_planned = now.oil.is_some() == setup.options().light_costs_oil;
    all_hold(NetworkId(now.id.0), [(is_as_planned, "a player and their level differ on having oil")])
}

/// `cast` is the light that the server cast. `view` is that of a client which has received this tick.
pub fn check_view(now: &PlayerFacts, cast: Option<Lens>, view: &View) -> Check {
    let on_client = (view.oil().map(f64::from), view.flame().shutter.is_shut(view.now()));
    // A client is told of no more oil than its gauge can show.
    let oil = now.oil.map(|oil| oil.ceil().min(u16::MAX.into()));
    let lenses = cast.zip(view.lantern().gaze().map(|_| view.lantern().lens())).filter(|_| now.oil.is_some());
    all_hold(
        NetworkId(now.id.0),
        [
            (!(now.shuttered && cast.is_some_and(|lens| lens.cone > 0)), "a closed lantern casts its cone"),
            (on_client == (oil, now.shuttered), "a client is wrong about its oil or its shutter"),
            (lenses.is_none_or(|(cast, shown)| cast.clamped() == shown.clamped()), "a client is wrong about its light"),
        ],
    )
}
