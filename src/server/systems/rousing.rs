//! Sets a Watcher on a player who provokes one. Only one hunts at a time.

use specs::{Entity, Join, World, WorldExt};

use crate::grid::{Point, Ratio};
use crate::protocol::NetworkId;
use crate::rules::{EnemyKind, Lantern};
use crate::server::components::{IsWatcher, PatrolIndex, Position, TargetPlayer};
use crate::server::game::Game;
use crate::server::player::Player;
use crate::server::spawn::{give, spawn_enemy};

pub fn run(world: &World) {
    let (game, players) = (world.read_resource::<Game>(), world.read_storage::<Player>());
    for (player, index) in (&players, players.mask()).join() {
        let is_called = game.level.plan().chunks[player.journey.chunk].wakes_watcher && !player.stance.safe;
        if player.stance.on_path && !is_called || !player.is_in_woods() || player.is_held() || is_one_hunting(world) {
            continue;
        }
        let Some(Position(at)) = world.read_storage().get(world.entities().entity(index)).copied() else { continue };
        let is_due = is_called || game.level.plan().watcher && player.dread == Ratio::ONE;
        let watcher =
            nearest_placed(world, at).or_else(|| is_due.then(|| summon(world, &game, player.journey.node))?);
        if let Some(watcher) = watcher {
            give(world, watcher, TargetPlayer(player.id));
        }
    }
}

fn is_one_hunting(world: &World) -> bool {
    (&world.read_storage::<IsWatcher>(), &world.read_storage::<TargetPlayer>()).join().next().is_some()
}

fn nearest_placed(world: &World, at: Point) -> Option<Entity> {
    let (entities, watchers, positions) =
        (world.entities(), world.read_storage::<IsWatcher>(), world.read_storage::<Position>());
    let ids = world.read_storage::<NetworkId>();
    let placed = (&entities, &watchers, &positions, &ids).join();
    placed.min_by_key(|&(_, _, position, &id)| (position.0.distance_squared(at), id)).map(|(entity, ..)| entity)
}

/// Spawns one on the trail, unseen and far enough from the player's node: behind them if it can,
/// and on their side of any campfire, which it could not pass.
fn summon(world: &World, game: &Game, from: usize) -> Option<Entity> {
    let (trail, lanterns) = (game.trail(), world.read_storage::<Lantern>());
    let is_outside = |&node: &usize| !game.is_safe(trail.point(node));
    let will_do = |&node: &usize| {
        let is_far = (trail.along(node) - trail.along(from)).0.abs() >= game.tuning.watcher.spawn_distance.0;
        is_far && is_outside(&node) && lanterns.join().all(|lantern| !lantern.lights(trail.nodes()[node]))
    };
    let (behind, ahead) = ((0..=from).rev(), from..=trail.last());
    let unbarred = behind.clone().take_while(is_outside).chain(ahead.clone().take_while(is_outside));
    let node = unbarred.chain(behind).chain(ahead).find(will_do)?;
    let watcher = spawn_enemy(world, EnemyKind::Watcher, trail.point(node), game.terrain().bounds());
    give(world, watcher, PatrolIndex(node));
    Some(watcher)
}
