//! The `FlowerTrap` moves only when unseen.

use crate::grid::{Ratio, Studs, Ticks};
use crate::protocol::SyncEvent;
use crate::rules::EnemyKind::FlowerTrap;
use crate::rules::EnemyState::*;
use crate::server::components::IsNeutralFlowerTrap;
use crate::server::enemy::Enemy;
use crate::server::paths::Gait;
use crate::server::player::Drag;
use crate::server::woods::{Prey, Woods};

pub fn act(flower: &mut Enemy, woods: &mut Woods) {
    let tuning = woods.tuning.flower;
    match flower.state() {
        Idle if !flower.is_observed && is_tempted(flower, woods) => flower.enter(Arming),
        Cooldown if flower.target().is_some() => drop_catch(flower, woods),
        Cooldown if flower.is_ready() => flower.enter(Idle),
        Attacking => hold(flower, woods),
        state @ (Arming | Chasing) => match (state, nearest_in_chunk(flower, woods)) {
            (_, None) => flower.enter(Idle),
            (Arming, _) if flower.is_observed => flower.pause(),
            (Arming, _) if flower.has_waited(tuning.arming) => {
                flower.enter(Chasing);
                flower.ready_in(tuning.lunge_wait);
            }
            (Chasing, _) if flower.is_observed => flower.ready_in(tuning.lunge_wait),
            (Chasing, Some(prey)) => chase(flower, prey, woods),
            _ => {}
        },
        _ => {}
    }
}

fn is_tempted(flower: &Enemy, woods: &Woods) -> bool {
    let is_near = |prey: &Prey| flower.is_within(woods.tuning.flower.wake, prey.at);
    woods.prey().filter(is_near).any(|prey| flower.chunk().contains(prey.at.tile()))
        && !flower.is::<IsNeutralFlowerTrap>()
}

fn nearest_in_chunk(flower: &Enemy, woods: &Woods) -> Option<Prey> {
    let chunk = flower.chunk();
    woods.prey().filter(|prey| chunk.contains(prey.at.tile())).min_by_key(|prey| prey.at.distance_squared(flower.at()))
}

fn chase(flower: &mut Enemy, prey: Prey, woods: &mut Woods) {
    let tuning = woods.tuning.flower;
    let was_in_reach = flower.is_within(tuning.lunge_reach, prey.at);
    // It stops in the next tile, where turning round will always light it.
    if !flower.is_within(Studs::TILE.min(tuning.lunge_reach), prey.at) {
        flower.walk(prey.at, tuning.speed, Gait::Within(flower.chunk()));
    }
    let player = woods.player(prey);
    let can_be_caught = player.drag.is_none() && woods.game.now >= player.grace_until;
    if !was_in_reach && !flower.is_within(tuning.lunge_reach, prey.at) {
        flower.ready_in(tuning.lunge_wait + Ticks::ONE);
    } else if flower.is_ready() && can_be_caught {
        lunge(flower, prey, woods);
    }
}

fn lunge(flower: &mut Enemy, prey: Prey, woods: &mut Woods) {
    let (tuning, now) = (woods.tuning, woods.game.now);
    let player = woods.player_mut(prey);
    player.hurt(FlowerTrap, tuning.flower.damage);
    player.drag = Some(Drag {
        by: flower.id,
        towards: Some(flower.home()),
        progress: Ratio::ZERO,
        next_struggle: now,
        pulled_for: Ticks(0),
    });
    player.tell(SyncEvent::DragStarted { flower: flower.id, drain_rate: tuning.drag_drain() });
    flower.set_target(Some(prey.id));
    flower.enter(Attacking);
}

fn hold(flower: &mut Enemy, woods: &mut Woods) {
    let (tuning, now) = (woods.tuning, woods.game.now);
    let Some(catch) = woods.find(flower.target()) else { return let_go(flower, woods) };
    let player = woods.player_mut(catch);
    let is_stopped = flower.is_observed || player.snare.is_some_and(|snare| snare.taut);
    let Some(drag) = player.drag.as_mut().filter(|drag| drag.by == flower.id) else { return let_go(flower, woods) };
    if drag.progress >= Ratio::ONE {
        player.free_from_drag(now + tuning.flower.grace);
        return let_go(flower, woods);
    }
    drag.progress = (drag.progress - tuning.drag_drain()).clamped();
    drag.towards = (!is_stopped).then(|| flower.home());
    if is_stopped {
        return;
    }
    let damage_after =
        |time: Ticks| u64::from(time.0) * u64::from(tuning.flower.drag_damage) / u64::from(Ticks::PER_SECOND);
    let damage = damage_after(drag.pulled_for + Ticks::ONE) - damage_after(drag.pulled_for);
    drag.pulled_for += Ticks::ONE;
    player.hurt(FlowerTrap, damage as u16);
    if flower.is_within(tuning.flower.lunge_reach, catch.at) {
        flower.walk(flower.home(), tuning.flower.drag_speed, Gait::Within(flower.chunk()));
    }
}

/// It was wilted with someone in its grip, who need not be the one that threw the salt.
fn drop_catch(flower: &mut Enemy, woods: &mut Woods) {
    let grace_until = woods.game.now + woods.tuning.flower.grace;
    let is_in_grip = |&catch: &Prey| woods.player(catch).drag.is_some_and(|drag| drag.by == flower.id);
    if let Some(catch) = woods.find(flower.target()).filter(is_in_grip) {
        woods.player_mut(catch).free_from_drag(grace_until);
    }
    flower.set_target(None);
}

fn let_go(flower: &mut Enemy, woods: &Woods) {
    flower.set_target(None);
    flower.enter(Cooldown);
    flower.ready_in(woods.tuning.flower.cooldown);
}
