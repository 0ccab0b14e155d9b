//! The Stalker takes the mind of whoever looks at it, by way of a Mindcontroller.

use super::debuffs;
use crate::protocol::Debuff::Mindcontroller;
use crate::rules::EnemyKind::Stalker;
use crate::rules::EnemyState::*;
use crate::server::enemy::Enemy;
use crate::server::paths::Gait;
use crate::server::woods::{Prey, Woods};

pub fn act(stalker: &mut Enemy, woods: &mut Woods) {
    let tuning = woods.tuning.stalker;
    match stalker.state() {
        Cooldown if stalker.has_waited(tuning.cooldown) => stalker.enter(Idle),
        Cooldown => {}
        Channelling if has_taken_hold(stalker, woods) => stalker.enter(Cooldown),
        _ if channel(stalker, woods) => {}
        Channelling if !stalker.target().is_some_and(|target| debuffs::is_on(woods.world, Mindcontroller, target)) => {
            stalker.enter(Idle);
        }
        Idle if woods.anyone_within(woods.tuning.sight.hearing, stalker.at()) => {
            stalker.patrol(tuning.patrol_speed, Gait::Within(stalker.chunk()));
        }
        _ => {}
    }
    touch(stalker, woods);
}

/// Attaches or extends a Mindcontroller on each player who is looking. False if none is.
fn channel(stalker: &mut Enemy, woods: &Woods) -> bool {
    let is_open = |&prey: &Prey| {
        let player = woods.player(prey);
        stalker.is_observed && stalker.is_observed_by(prey.id) && player.control.is_none() && !player.traits.ward
    };
    let gazers: Vec<Prey> =
        woods.prey_within(woods.tuning.stalker.reach, stalker.at()).into_iter().filter(is_open).collect();
    for gazer in &gazers {
        debuffs::attach_or_extend(woods.world, woods.game, Mindcontroller, gazer.id, stalker.id);
        stalker.set_target(Some(gazer.id));
    }
    if !gazers.is_empty() && stalker.state() == Idle {
        stalker.enter(Channelling);
    }
    !gazers.is_empty()
}

fn has_taken_hold(stalker: &Enemy, woods: &Woods) -> bool {
    let is_taken = |prey: Prey| {
        woods.player(prey).control.is_some_and(|control| control.by == stalker.id || stalker.target() == Some(prey.id))
    };
    woods.everyone().any(is_taken)
}

fn touch(stalker: &mut Enemy, woods: &mut Woods) {
    let tuning = woods.tuning.stalker;
    if stalker.is_ready() {
        for prey in woods.prey_within(tuning.touch, stalker.at()) {
            woods.player_mut(prey).hurt(Stalker, tuning.damage);
            stalker.ready_in(tuning.cooldown);
        }
    }
}
