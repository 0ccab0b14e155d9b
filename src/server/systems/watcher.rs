//! The Watcher hunts those who leave the path. `rousing` gives it its target.

use crate::grid::{Studs, Ticks};
use crate::rules::EnemyState::*;
use crate::server::components::{PatrolIndex, Spared, Touch};
use crate::server::enemy::Enemy;
use crate::server::paths::Gait;
use crate::server::woods::{Prey, Woods};

pub fn act(watcher: &mut Enemy, woods: &mut Woods) {
    let tuning = woods.tuning.watcher;
    watcher.set_touch(Some(Touch { reach: tuning.reach, spares: Spared::HiddenHeldOrOnPath }));
    if watcher.target().is_none() {
        return watcher.patrol(tuning.patrol_speed, Gait::Haunting);
    }
    let Some(prey) = woods.find(watcher.target()).filter(|prey| !prey.stance.safe) else { return watcher.despawn() };
    let is_exposed = woods.player(prey).exposed_for >= tuning.patience.max(Ticks::ONE);
    match watcher.state() {
        Idle => take_to_the_trail(watcher, woods),
        _ if woods.player(prey).is_held() => {}
        Following if is_exposed && watcher.is_within(tuning.close, prey.at) => watcher.enter(Pursuing),
        Following if is_exposed => {
            if follow(watcher, woods.player(prey).journey.node, woods) {
                watcher.enter(Pursuing);
            }
        }
        Following => keep_distance(watcher, prey, woods),
        Pursuing if is_exposed => watcher.walk(prey.at, tuning.speed, Gait::Haunting),
        _ => take_to_the_trail(watcher, woods),
    }
}

fn take_to_the_trail(watcher: &mut Enemy, woods: &Woods) {
    watcher.set(PatrolIndex(woods.game.trail().nearest(watcher.at().tile())));
    watcher.enter(Following);
}

fn keep_distance(watcher: &mut Enemy, prey: Prey, woods: &Woods) {
    let tuning = woods.tuning.watcher;
    let (own, theirs) = (watcher.get::<PatrolIndex>().unwrap_or_default().0, woods.player(prey).journey.node);
    if watcher.is_within(tuning.keeps, prey.at) {
        let is_behind = own < theirs || own == theirs && own > 0;
        follow(watcher, if is_behind { 0 } else { woods.game.trail().last() }, woods);
    } else if !watcher.is_within(tuning.keeps + tuning.speed.stride(), prey.at) {
        follow(watcher, theirs, woods);
    }
}

/// Goes by the path nodes, after finding its way back to them. True when it can get no nearer.
fn follow(watcher: &mut Enemy, goal: usize, woods: &Woods) -> bool {
    let (game, speed, before) = (woods.game, woods.tuning.watcher.speed, watcher.at());
    let node = game.trail().point(watcher.get::<PatrolIndex>().unwrap_or_default().0);
    if !watcher.is_within(Studs::whole(3), node) {
        watcher.walk(node, speed, Gait::Haunting);
        return watcher.at() == before;
    }
    let is_there = watcher.follow_trail(goal, speed, |node| game.is_safe(node));
    // The way between two nodes can still clip a safe zone's edge.
    let is_barred = game.is_safe(watcher.at());
    if is_barred {
        watcher.move_to(before);
    }
    is_there || is_barred
}
