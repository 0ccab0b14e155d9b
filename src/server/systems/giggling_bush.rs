//! The `GigglingBush` is a gamble: it kills or it gives, and nothing tells which until it does.

use specs::WorldExt;

use super::charms::Pickings;
use crate::rules::EnemyState::*;
use crate::server::components::{IsLethal, Spared, Touch};
use crate::server::enemy::Enemy;
use crate::server::woods::Woods;

pub fn act(bush: &mut Enemy, woods: &mut Woods) {
    let tuning = woods.tuning.bush;
    match bush.state() {
        Idle if !woods.prey_within(tuning.wake, bush.at()).is_empty() => bush.enter(Giggling),
        Giggling if bush.has_waited(tuning.giggle) => {
            bush.enter(Attacking);
            bush.set_touch(Some(Touch { reach: tuning.reach, spares: Spared::Nobody }));
        }
        Attacking if bush.has_waited(tuning.window) => {
            bush.enter(if bush.is::<IsLethal>() { Cooldown } else { Spent });
            bush.set_touch(None);
        }
        Cooldown if bush.has_waited(tuning.cooldown) => bush.enter(Idle),
        _ => {}
    }
    if bush.state() == Attacking && !bush.is::<IsLethal>() {
        hand_out_gifts(bush, woods);
    }
}

/// One for each player in reach. With their pockets full, it is left on the bush.
fn hand_out_gifts(bush: &Enemy, woods: &mut Woods) {
    let (world, Some(gift)) = (woods.world, woods.game.random_item("gifts", bush.id.0.into())) else { return };
    for prey in woods.everyone().filter(|prey| bush.is_within(woods.tuning.bush.reach, prey.at)).collect::<Vec<_>>() {
        let player = woods.player_mut(prey);
        if !player.givers.contains(&bush.id) {
            player.givers.push(bush.id);
            if !player.pocket(gift) {
                world.write_resource::<Pickings>().set(bush.at().tile(), Some(gift));
            }
        }
    }
}
