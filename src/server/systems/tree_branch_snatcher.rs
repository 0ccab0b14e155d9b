//! The `TreeBranchSnatcher` drops from above, on to the ground beneath its perch.

use crate::grid::Heading;
use crate::rules::EnemyKind::TreeBranchSnatcher;
use crate::rules::EnemyState::*;
use crate::server::enemy::Enemy;
use crate::server::player::Knock;
use crate::server::woods::Woods;

pub fn act(snatcher: &mut Enemy, woods: &mut Woods) {
    let tuning = woods.tuning.snatcher;
    match snatcher.state() {
        Idle if !woods.prey_within(tuning.wake, snatcher.at()).is_empty() => snatcher.enter(Charging),
        Charging if snatcher.has_waited(tuning.charge) => snatcher.enter(Dropping),
        Dropping if snatcher.has_waited(tuning.drop) => {
            land(snatcher, woods);
            snatcher.enter(Returning);
        }
        Returning if snatcher.has_waited(tuning.climb) => snatcher.enter(Cooldown),
        Cooldown if snatcher.has_waited(tuning.rest) => snatcher.enter(Idle),
        _ => {}
    }
}

fn land(snatcher: &Enemy, woods: &mut Woods) {
    let (tuning, now) = (woods.tuning.snatcher, woods.game.now);
    for prey in woods.prey_within(tuning.reach, snatcher.at()) {
        let player = woods.player_mut(prey);
        let away = Heading::of(prey.at - snatcher.at()).unwrap_or(player.gaze.reversed());
        player.hurt(TreeBranchSnatcher, tuning.damage);
        player.knock =
            Some(Knock { velocity: away.vector().with_length(tuning.knock_speed.stride()), until: now + tuning.knock });
    }
}
