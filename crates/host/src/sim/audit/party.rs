//! The invariants of a game that is played together.

use woodlands_core::common::{Ground, Property};
use woodlands_core::grid::Studs;
use woodlands_game::protocol::Status::{self, *};
use woodlands_game::protocol::{NetworkId, Outcome};
use woodlands_game::server::{EnemyFacts, PlayerFacts, Setup, WorldFacts};

use super::check_helpers::{Check, all_hold, is_in_safe_zone};

pub fn check(setup: &Setup, before: &WorldFacts, now: &WorldFacts) -> Check {
    for (was, player) in before.players.iter().zip(&now.players) {
        check_fall(setup, now, was, player)?;
        check_return(setup, [before, now], was, player)?;
        check_log(setup, now, player)?;
    }
    now.enemies.iter().try_for_each(|enemy| check_target([before, now], enemy))?;
    check_outcome(now)
}

fn is(status: Status, player: &PlayerFacts) -> bool {
    player.status == Some(status)
}

fn check_fall(setup: &Setup, world_facts: &WorldFacts, was: &PlayerFacts, now: &PlayerFacts) -> Check {
    let has_just_fallen = is(Standing, was) && is(Downed, now);
    let still_lies = is(Downed, was) && is(Downed, now);
    let is_in_time = |until| world_facts.tick < until && until <= world_facts.tick + setup.tuning.together.downed;
    let is_lost_at_once = is(Standing, was) && is(Lost, now) && world_facts.outcome.is_none();
    all_hold(
        NetworkId(now.id.0),
        [
            (!is(Downed, now) || now.health == 0, "a downed player has health"),
            (!still_lies || now.at == was.at || now.has_just_come, "a downed player moved"),
            (!is(Downed, now) || now.downed_until.is_some_and(is_in_time), "a player lies downed for too long"),
            (is(Standing, now) || !now.snared && now.drag.is_none(), "a player who does not stand is held"),
            (!(has_just_fallen && was.has_fallen), "a player was downed twice between two fires"),
            (!is_lost_at_once || was.has_fallen, "a player was lost at their first fall"),
            (!(has_just_fallen && now.is_shielded), "a player fell in their time of safety"),
        ],
    )
}

fn check_return(setup: &Setup, ticks: [&WorldFacts; 2], was: &PlayerFacts, now: &PlayerFacts) -> Check {
    // The helper may have dived or fallen in the tick in which they finished.
    let reach = setup.tuning.player.reach + Studs::TILE;
    let mut friends = ticks.into_iter().flat_map(|it| &it.players).filter(|it| it.id != now.id && is(Standing, it));
    // Everyone begins a leg on their feet.
    let is_up_from = |status| is(status, was) && is(Standing, now) && ticks[0].leg == ticks[1].leg;
    all_hold(
        NetworkId(now.id.0),
        [
            (!is_up_from(Downed) || friends.any(|it| it.at.is_within(reach, now.at)), "a player got up with no help"),
            (
                !is_up_from(Lost) || is_in_safe_zone(setup, ticks[1].leg, now.at),
                "a lost player came back far from a fire",
            ),
            (!is(Escaped, was) || is(Escaped, now), "a player who escaped is back in the woods"),
        ],
    )
}

fn check_log(setup: &Setup, world_facts: &WorldFacts, player: &PlayerFacts) -> Check {
    let tile = player.at.tile();
    let is_log = setup.level.layouts()[world_facts.leg].map.terrain.ground(tile) == Ground::Log;
    let inside = world_facts.players.iter().filter(|it| it.stance.hiding && !it.is_cloaked && it.at.tile() == tile);
    let has_room = !is_log || inside.count() <= setup.tuning.together.log_holds.max(1).into();
    all_hold(NetworkId(player.id.0), [(has_room, "a log hides too many")])
}

/// Checks that only standing players are hunted. A creature notices a fall one tick late.
fn check_target(ticks: [&WorldFacts; 2], enemy: &EnemyFacts) -> Check {
    let is_down = |world_facts: &WorldFacts| {
        world_facts.players.iter().any(|it| Some(it.id) == enemy.target && !is(Standing, it))
    };
    let chases = enemy.kind.has(Property::HuntsOffPath) || enemy.kind.has(Property::FrozenByLight);
    let hunts = chases && ticks[0].tick < ticks[1].tick;
    all_hold(enemy.id, [(!(hunts && ticks.into_iter().all(is_down)), "a player who does not stand is hunted")])
}

fn check_outcome(now: &WorldFacts) -> Check {
    let anyone = |status| now.players.iter().any(|player| is(status, player));
    let fits = match now.outcome {
        None => anyone(Standing) || anyone(Away),
        Some(outcome) => !anyone(Standing) && anyone(Escaped) == (outcome == Outcome::Escaped),
    };
    all_hold(NetworkId(0), [(fits, "the outcome is not that of the party")])
}
