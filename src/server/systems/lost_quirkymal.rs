//! The `LostQuirkymal` waits to be rescued, then follows. A mimic turns on its rescuer.

use specs::{Join, ReadStorage};

use crate::grid::Point;
use crate::protocol::SyncEvent;
use crate::rules::EnemyKind::LostQuirkymal;
use crate::rules::EnemyState::*;
use crate::rules::{Ground, slide};
use crate::server::components::{DownedUntil, IsHostile, IsMimicEntity, NeedsSync, ObservedBy, Position, Velocity};
use crate::server::enemy::Enemy;
use crate::server::paths::Gait;
use crate::server::woods::{Prey, Woods};

pub fn act(quirkymal: &mut Enemy, woods: &mut Woods) {
    let (tuning, mimic) = (woods.tuning.quirkymal, woods.tuning.mimic);
    match (quirkymal.state(), woods.find(quirkymal.target())) {
        (Idle, _) if woods.anyone_within(tuning.cry, quirkymal.at()) => {
            quirkymal.enter(Downed);
            quirkymal.set(DownedUntil(woods.game.now + tuning.downed));
        }
        (Downed, _) => wait_for_help(quirkymal, woods),
        (Following, Some(friend)) => follow(quirkymal, friend, woods),
        (Revealing, rescuer) if quirkymal.has_waited(mimic.unmasking) => {
            quirkymal.enter(Attacking);
            if let Some(rescuer) = rescuer.filter(|rescuer| quirkymal.is_within(mimic.reach, rescuer.at)) {
                woods.player_mut(rescuer).hurt(LostQuirkymal, mimic.damage);
            }
        }
        (Attacking, _) if quirkymal.has_waited(mimic.strike) => quirkymal.enter(Fleeing),
        (Fleeing, Some(rescuer)) if !quirkymal.has_waited(mimic.flight) => flee(quirkymal, rescuer, woods),
        (Following | Fleeing, _) => quirkymal.despawn(),
        _ => {}
    }
}

fn wait_for_help(quirkymal: &mut Enemy, woods: &mut Woods) {
    let (now, reach) = (woods.game.now, woods.tuning.player.reach);
    let is_too_late = quirkymal.get::<DownedUntil>().is_none_or(|until| now >= until.0);
    let is_helping = |&prey: &Prey| woods.player(prey).rescue.is_some_and(|rescue| rescue.of == quirkymal.id);
    let helpers: Vec<Prey> = woods.everyone().filter(is_helping).collect();
    let stands_by =
        |prey: Prey, woods: &Woods| quirkymal.is_within(reach, prey.at) && woods.player(prey).drag.is_none();
    let is_done = |prey: Prey| woods.player(prey).rescue.is_some_and(|rescue| now >= rescue.until);
    let rescuer = helpers.iter().copied().find(|&prey| stands_by(prey, woods) && is_done(prey));
    for prey in helpers {
        if rescuer.is_some() || is_too_late || !stands_by(prey, woods) {
            woods.player_mut(prey).end_rescue();
        }
    }
    match rescuer {
        Some(rescuer) => get_up(quirkymal, rescuer, woods),
        None if is_too_late => quirkymal.despawn(),
        None => {}
    }
}

fn get_up(quirkymal: &mut Enemy, rescuer: Prey, woods: &mut Woods) {
    quirkymal.set_target(Some(rescuer.id));
    if quirkymal.is::<IsMimicEntity>() {
        quirkymal.enter(Revealing);
    } else {
        quirkymal.enter(Following);
        let player = woods.player_mut(rescuer);
        player.heal(player.traits.rescue_heal);
        player.tell(SyncEvent::Rescued);
    }
}

fn follow(quirkymal: &mut Enemy, friend: Prey, woods: &mut Woods) {
    let tuning = woods.tuning.quirkymal;
    if friend.stance.safe || woods.game.terrain().ground(friend.at.tile()) == Ground::Goal {
        let player = woods.player_mut(friend);
        player.journey.saved += 1;
        player.tell(SyncEvent::Saved);
        return quirkymal.despawn();
    }
    if !quirkymal.is_within(tuning.cry, friend.at) {
        // It has been cut off. A companion is never lost twice.
        quirkymal.move_to(friend.at);
    } else if !quirkymal.is_within(tuning.heel, friend.at) {
        quirkymal.walk(friend.at, tuning.speed, Gait::Anywhere);
    }
    if let Some(at) = quirkymal.is_ready().then(|| moving_behind(friend, woods)).flatten() {
        woods.player_mut(friend).tell(SyncEvent::Squeak { at });
        quirkymal.ready_in(tuning.squeak_gap);
    }
}

/// The nearest hostile thing that moves where the player is not looking.
fn moving_behind(friend: Prey, woods: &Woods) -> Option<Point> {
    let (awake, hostile, observed): (ReadStorage<NeedsSync>, ReadStorage<IsHostile>, ReadStorage<ObservedBy>) =
        woods.world.system_data();
    let (positions, velocities): (ReadStorage<Position>, ReadStorage<Velocity>) = woods.world.system_data();
    (&awake, &hostile, &velocities, &observed, &positions)
        .join()
        .filter(|(_, _, velocity, observed, _)| velocity.0 != Point::ZERO && !observed.players.contains(&friend.id))
        .map(|(.., position)| position.0)
        .filter(|at| at.is_within(woods.tuning.quirkymal.alert, friend.at))
        .min_by_key(|at| (at.distance_squared(friend.at), at.x, at.y))
}

fn flee(mimic: &mut Enemy, from: Prey, woods: &Woods) {
    let speed = woods.tuning.mimic.speed;
    let away = (mimic.at() - from.at).with_length(speed.stride());
    mimic.move_to(slide(woods.game.terrain(), mimic.at(), away));
}
