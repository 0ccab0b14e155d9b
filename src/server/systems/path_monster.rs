//! The `PathMonster` howls, then sweeps the trail. `sweeps` decides when one comes.

use crate::rules::EnemyState::*;
use crate::server::components::{PatrolNodes, Spared, Touch};
use crate::server::enemy::Enemy;
use crate::server::woods::Woods;

pub fn act(monster: &mut Enemy, woods: &mut Woods) {
    let tuning = woods.tuning.monster;
    let Some(PatrolNodes::TrailTo(end)) = monster.get() else { return monster.despawn() };
    match monster.state() {
        Idle => monster.enter(Warning),
        Warning if woods.everyone().any(|prey| woods.player(prey).is_held()) => monster.pause(),
        Warning if monster.has_waited(tuning.howl) => {
            monster.enter(Charging);
            monster.set_touch(Some(Touch { reach: tuning.reach, spares: Spared::Hidden }));
        }
        Charging if monster.at() == woods.game.trail().point(end) || is_well_past(monster, end, woods) => {
            monster.despawn();
        }
        Charging => drop(monster.follow_trail(end, tuning.speed, |_| false)),
        _ => {}
    }
}

fn is_well_past(monster: &Enemy, end: usize, woods: &Woods) -> bool {
    let (layout, chunks) = (woods.game.level.layout(), usize::from(woods.tuning.monster.chunks));
    let here = layout.leg_of(woods.game.trail().nearest(monster.at().tile()));
    let mut theirs = woods.everyone().map(|prey| layout.leg_of(woods.player(prey).journey.node));
    theirs.all(|leg| if end == 0 { here + chunks <= leg } else { leg + chunks <= here })
}
