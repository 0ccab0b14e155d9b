//! Lethal contact, the tick's wounds, and the two ways out of the woods.

use specs::{Join, ReadStorage, World, WorldExt};

use crate::grid::Point;
use crate::protocol::{Ending, NetworkId, Outcome, SyncEvent};
use crate::rules::{EnemyKind, Ground};
use crate::server::components::{EnemyType, IsLethal, NeedsSync, Position, Spared};
use crate::server::game::Game;
use crate::server::player::Player;

pub fn run(world: &World) {
    let (game, mut players, positions) =
        (world.read_resource::<Game>(), world.write_storage::<Player>(), world.read_storage::<Position>());
    for (player, &Position(at)) in (&mut players, &positions).join().filter(|(player, _)| player.is_in_woods()) {
        if let Some(kind) = lethal_contact(world, &positions, player, at) {
            player.hurt(kind, player.health);
        }
        if let Some(killer) = bleed(player) {
            leave(&game, player, Outcome::Died, Some(killer));
        } else if game.terrain().ground(at.tile()) == Ground::Goal {
            leave(&game, player, Outcome::Escaped, None);
        }
    }
}

/// The one place where `IsLethal` means that contact kills.
fn lethal_contact(world: &World, positions: &ReadStorage<Position>, player: &Player, at: Point) -> Option<EnemyKind> {
    let is_spared = |spares| match spares {
        Spared::Nobody => false,
        Spared::Hidden => player.stance.hiding,
        Spared::HiddenHeldOrOnPath => player.stance.hiding || player.is_held() || player.stance.on_path,
    };
    let (lethal, awake): (ReadStorage<IsLethal>, ReadStorage<NeedsSync>) = world.system_data();
    let touching = (&lethal, awake.mask(), positions).join().filter(|(lethal, _, position)| {
        lethal.0.is_some_and(|touch| position.0.is_within(touch.reach, at) && !is_spared(touch.spares))
    });
    let identify = |index| {
        let entity = world.entities().entity(index);
        Some((*world.read_storage::<NetworkId>().get(entity)?, world.read_storage::<EnemyType>().get(entity)?.0))
    };
    touching.filter_map(|(_, index, _)| identify(index)).min().map(|(_, kind)| kind)
}

/// Deals the tick's wounds, and names the one that was fatal.
fn bleed(player: &mut Player) -> Option<EnemyKind> {
    for (by, damage) in std::mem::take(&mut player.wounds) {
        if damage > 0 && !player.stance.safe {
            player.health = player.health.saturating_sub(damage);
            player.tell(SyncEvent::Hurt { by, damage });
            if player.health == 0 {
                return Some(by);
            }
        }
    }
    None
}

fn leave(game: &Game, player: &mut Player, outcome: Outcome, killer: Option<EnemyKind>) {
    let (points, saved) = (game.tuning.score, player.journey.saved);
    let distance = game.trail().along(player.journey.furthest_node);
    let score = points.parts(distance, saved, player.health, outcome == Outcome::Escaped).iter().sum();
    player.ending = Some(Ending { outcome, killer, distance, saved, score });
}
