//! What follows from where a player now stands: stance, dread, campfires, signs and finds.

use specs::{Join, ReadStorage, World, WorldExt};

use super::{charms, sweeps::Sweeps};
use crate::grid::{Point, Ratio, Studs, Ticks, Tile};
use crate::protocol::SyncEvent;
use crate::server::components::{Position, Velocity};
use crate::server::game::Game;
use crate::server::player::Player;
use crate::server::roster::Roster;
use crate::text::printable;

pub fn run(world: &World) {
    let (game, mut players) = (world.read_resource::<Game>(), world.write_storage::<Player>());
    let (positions, velocities): (ReadStorage<Position>, ReadStorage<Velocity>) = world.system_data();
    for (player, &Position(at), &Velocity(velocity)) in (&mut players, &positions, &velocities).join() {
        if !player.is_in_woods() {
            continue;
        }
        let campfire = game.terrain().campfires_near(at, game.tuning.campfire.radius).next();
        stand(&game, player, at, velocity, campfire.is_some());
        feel_dread(&game, player);
        if let Some(campfire) = campfire {
            rest(&game, player, campfire);
        }
        if player.journey.tile != Some(at.tile()) {
            arrive(world, &game, player, at);
        }
    }
}

fn stand(game: &Game, player: &mut Player, at: Point, velocity: Point, is_safe: bool) {
    let (terrain, stance) = (game.terrain(), &mut player.stance);
    let is_cloaked = player.traits.cloak && velocity == Point::ZERO;
    stance.safe = is_safe;
    stance.on_path = is_safe || terrain.is_by_trail(at.tile());
    stance.airborne = game.now < player.lands_at;
    stance.hiding = !stance.airborne && (terrain.ground(at.tile()).hides() || is_cloaked);
}

fn feel_dread(game: &Game, player: &mut Player) {
    if player.stance.on_path {
        player.dread = (player.dread - Ratio::per_tick(game.tuning.dread.drain)).clamped();
    } else if !player.is_held() {
        player.dread = (player.dread + player.traits.dread).clamped();
        player.exposed_for += Ticks::ONE;
    }
    if player.stance.on_path || player.stance.hiding {
        player.exposed_for = Ticks(0);
    }
}

/// Nothing holds a player by a campfire, and the first visit to each heals and may offer boons.
fn rest(game: &Game, player: &mut Player, campfire: Tile) {
    player.free_from_snare();
    player.free_from_drag(game.now);
    if player.journey.campfires.contains(&campfire) {
        return;
    }
    player.journey.campfires.push(campfire);
    let (plan, map) = (game.level.plan(), &game.level.layout().map);
    if map.chunk_at(campfire, player.journey.chunk).and_then(|chunk| plan.chunks[chunk].boons).unwrap_or(plan.boons) {
        player.offer = charms::boons_on_offer(game, player);
    }
    let healed = player.heal(game.tuning.campfire.heal);
    player.tell(SyncEvent::Rested { healed, offer: player.offer.clone() });
}

fn arrive(world: &World, game: &Game, player: &mut Player, at: Point) {
    let journey = &mut player.journey;
    let chunk = game.level.layout().map.chunk_at(at.tile(), journey.chunk).unwrap_or(journey.chunk);
    if journey.tile.is_none() || journey.chunk != chunk {
        world.write_resource::<Sweeps>().enter(game, chunk);
    }
    (journey.tile, journey.chunk, journey.node) = (Some(at.tile()), chunk, game.trail().nearest(at.tile()));
    journey.furthest_node = journey.furthest_node.max(journey.node);
    world.write_resource::<Roster>().must_wake = true;
    charms::pick_up(world, player, at);
    read_signs(game, player, at.tile());
}

fn read_signs(game: &Game, player: &mut Player, tile: Tile) {
    let chunk = player.journey.chunk;
    let corner = game.level.layout().map.regions[chunk].bounds.corner;
    for (index, sign) in game.level.plan().chunks[chunk].signs.iter().enumerate() {
        let is_near =
            corner.offset(sign.at.col, sign.at.row).centre().is_within(Studs::from_f64(sign.within), tile.centre());
        if is_near && !player.journey.signs.contains(&(chunk, index)) {
            player.journey.signs.push((chunk, index));
            player.tell(SyncEvent::Sign { text: printable(&sign.text) });
        }
    }
}
