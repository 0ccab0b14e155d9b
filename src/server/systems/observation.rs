//! Casts each player's light, and writes who observes each creature.

use specs::{Join, ReadStorage, World, WorldExt, WriteStorage};

use crate::protocol::NetworkId;
use crate::rules::Lantern;
use crate::server::components::{NeedsSync, ObservedBy, Position};
use crate::server::game::Game;
use crate::server::player::Player;

pub fn run(world: &World) {
    let game = world.read_resource::<Game>();
    let (players, positions, ids, awake): (
        ReadStorage<Player>,
        ReadStorage<Position>,
        ReadStorage<NetworkId>,
        ReadStorage<NeedsSync>,
    ) = world.system_data();
    let (mut lanterns, mut observed): (WriteStorage<Lantern>, WriteStorage<ObservedBy>) = world.system_data();

    for (_, observed) in (&awake, &mut observed).join() {
        observed.players.clear();
        observed.lately.retain(|&(_, lit_at)| game.now <= lit_at + game.tuning.sight.report_trust);
    }
    for (player, lantern, &Position(eye)) in (&players, &mut lanterns, &positions).join() {
        if !player.is_in_woods() || player.drag.is_some() {
            continue;
        }
        lantern.shine(game.terrain(), eye, Some(player.gaze), &player.traits);
        for (_, id, &Position(at), observed) in (&awake, &ids, &positions, &mut observed).join() {
            if lantern.shows(at) {
                observed.lately.retain(|&(who, _)| who != player.id);
                observed.lately.push((player.id, game.now));
                observed.players.push(player.id);
            } else if observed.lately.iter().any(|&(who, _)| who == player.id) && player.sees.contains(id) {
                observed.players.push(player.id);
            }
        }
    }
}
