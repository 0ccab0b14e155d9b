//! Damp braziers, which catch only while a player faces them with an open lantern.

use woodlands_core::common::is_facing;
use woodlands_core::grid::Heading;

use crate::server::prelude::*;

/// Counts a tick for each damp brazier that is being faced, and lights those that have had enough. Returns true if
/// any is.
pub fn advance(world: &World, switches: &mut Switches, leg: usize) -> bool {
    if !switches.switch_index.legs_with_damp_braziers.contains(&leg) {
        return false;
    }
    let (game, party): (ReadExpect<GameContext>, Read<Party>) = world.system_data();
    let (positions, gazes, flames): (ReadStorage<Position>, ReadStorage<Gaze>, ReadStorage<Flame>) =
        world.system_data();
    let mut faced = Vec::new();
    for player in party.standing().filter(|&player| !flames[player].shutter.is_shut(game.now)) {
        let at = positions[player].0;
        let Some(id) = switches.prop_in_reach(leg, game.terrain(), at, game.tuning.player.reach) else { continue };
        let brazier = &switches.switch_index.switches[id];
        if !brazier.is_damp() || !is_facing(at, gazes[player].0, brazier.bounds.corner) || faced.contains(&id) {
            continue;
        }
        faced.push(id);
        let kindled = switches.state.kindled.entry(id).or_default();
        *kindled += Ticks::ONE;
        if brazier.prop().is_some_and(|prop| *kindled >= prop.takes) {
            switches.state.kindled.remove(&id);
            switches.requests.push(Request::Kindled(id, player));
        }
    }
    !faced.is_empty()
}

/// `Interact` at a damp brazier stops the player, and turns them to it.
pub fn turn_to(world: &World, brazier: Tile, player: Player) {
    world.system_data::<Bodies>().change(player, |body| {
        body.gaze = Heading::between(body.at, brazier.centre()).unwrap_or(body.gaze);
        body.intent.aim = None;
        body.intent.walk = None;
    });
}
