//! The invariants of gates: none closes on a player, and an unseen one never changes where it can be seen.

use woodlands_core::grid::{Patch, Rect};
use woodlands_game::protocol::NetworkId;
use woodlands_game::server::{GateFacts, GateReport, PlayerFacts, Setup};

use super::check_helpers::{Check, all_hold};

/// `before` has the gates of the tick before, and `players` those after this one.
pub fn check(setup: &Setup, before: Option<&GateReport>, now: &GateReport, players: &[PlayerFacts]) -> Check {
    let present = || players.iter().filter(|player| player.is_in_woods);
    let is_visible = |bounds: Rect| {
        let is_lit = now.lights.iter().any(|(centre, lit)| {
            bounds.intersection(Rect::around(*centre, Patch::RADIUS)).tiles().any(|tile| lit.contains(*centre, tile))
        });
        let glow = Patch::within(setup.tuning.sight.glow);
        is_lit || present().map(|it| it.at.tile()).any(|tile| glow.contains(tile, bounds.nearest_to(tile)))
    };
    let before = before.filter(|before| before.leg == now.leg).unwrap_or(now);
    now.gates.iter().zip(&before.gates).try_for_each(|(&GateFacts { bounds, is_open, unseen }, before)| {
        let trapped = present().find(|player| !is_open && bounds.contains(player.at.tile()));
        let has_changed_in_sight = unseen && is_open != before.is_open && is_visible(bounds);
        all_hold(
            NetworkId(trapped.map_or(0, |player| player.id.0)),
            [
                (trapped.is_none(), "a gate closed on a player"),
                (!has_changed_in_sight, "an unseen gate changed in the light"),
            ],
        )
    })
}
