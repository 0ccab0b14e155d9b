//! Does what each player asked for, if they can.

use specs::{Join, ReadStorage, World, WorldExt};

use super::charms;
use crate::grid::Point;
use crate::protocol::{Action, Command, NetworkId, SyncEvent};
use crate::rules::{self, dive_target};
use crate::server::components::{EnemyState, IsLostQuirkymal, NeedsSync, Position};
use crate::server::game::Game;
use crate::server::player::{Player, Rescue};
use crate::server::spawn::give;

pub fn run(world: &World) {
    let (game, entities) = (world.read_resource::<Game>(), world.entities());
    let mut players = world.write_storage::<Player>();
    for (entity, player) in (&entities, &mut players).join() {
        charms::wear_off(&game, player);
        for command in std::mem::take(&mut player.inbox) {
            let Some(Position(at)) = world.read_storage().get(entity).copied() else { continue };
            match command {
                _ if !player.is_in_woods() => {}
                Command::Sees(creatures) => player.sees = creatures,
                Command::Act(Action::Jump) => jump(&game, player),
                Command::Act(Action::Struggle) => struggle(&game, player),
                Command::Act(Action::Interact) => give(world, entity, Position(interact(world, &game, player, at))),
                Command::Act(Action::Use(slot)) => charms::use_item(world, &game, player, at, slot),
                Command::Act(Action::Choose(index)) => charms::choose_boon(world, &game, player, at, index),
                Command::Act(action) => action.steer(&mut player.intent, at),
            }
        }
    }
}

fn jump(game: &Game, player: &mut Player) {
    if !player.is_held() && game.now >= player.can_jump_at {
        player.lands_at = game.now + player.traits.jump;
        player.can_jump_at = player.lands_at + player.traits.jump_rest;
    }
}

fn struggle(game: &Game, player: &mut Player) {
    let Some(drag) = player.drag.as_mut().filter(|drag| game.now >= drag.next_struggle) else { return };
    drag.next_struggle = game.now + game.tuning.flower.struggle_gap;
    drag.progress = (drag.progress + player.traits.struggle).clamped();
    let progress = drag.progress;
    player.tell(SyncEvent::DragProgress { progress });
}

/// Helps, hides or swaps, and gives the place where that leaves the player.
fn interact(world: &World, game: &Game, player: &mut Player, at: Point) -> Point {
    if player.is_held() {
        return at;
    }
    if let Some(quirkymal) = downed_in_reach(world, game, at).filter(|_| player.rescue.is_none()) {
        let until = game.now + player.traits.rescue;
        player.rescue = Some(Rescue { of: quirkymal, until });
        player.intent.walk = None;
        player.tell(SyncEvent::RescueStarted { quirkymal, until });
        return at;
    }
    let cover = dive_target(game.terrain(), at, game.tuning.player.reach);
    if cover.is_none() || player.stance.hiding {
        charms::swap_item(world, player, at);
    }
    let Some(cover) = cover else { return at };
    player.intent.walk = None;
    player.lands_at = player.lands_at.min(game.now);
    cover.centre()
}

fn downed_in_reach(world: &World, game: &Game, at: Point) -> Option<NetworkId> {
    let (quirkymals, awake): (ReadStorage<IsLostQuirkymal>, ReadStorage<NeedsSync>) = world.system_data();
    let (ids, positions, states): (ReadStorage<NetworkId>, ReadStorage<Position>, ReadStorage<EnemyState>) =
        world.system_data();
    (&quirkymals, &awake, &ids, &positions, &states)
        .join()
        .filter(|(.., position, state)| {
            state.0 == rules::EnemyState::Downed && position.0.is_within(game.tuning.player.reach, at)
        })
        .map(|(_, _, &id, position, _)| (position.0.distance_squared(at), id))
        .min()
        .map(|(_, id)| id)
}
