//! The rules' invariants, checked from outside the systems that should keep them.

mod check_helpers;
pub mod gates;
pub mod light;
mod party;

use std::collections::VecDeque;

use check_helpers::{Check, all_hold, is_in_safe_zone};
use woodlands_core::common::EnemyState::*;
use woodlands_core::common::{MIND_CONTROL_FROM, MIND_MAX_LEVEL, Model, Property};
use woodlands_core::grid::{Studs, Ticks};
use woodlands_game::client::Client;
use woodlands_game::protocol::{Creature, NetworkId, Replica, Status};
use woodlands_game::server::{EnemyFacts, GateReport, PlayerFacts, Setup, WorldFacts};

use super::Simulation;

/// A rule that did not hold.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("seed {seed}, tick {tick}: {rule} (id {id})")]
pub struct Breach {
    pub seed: u64,
    pub tick: u32,
    pub id: u32,
    pub rule: &'static str,
}

/// Watches one game, tick by tick.
#[derive(Debug, Default)]
pub struct Audit {
    /// The ticks that a lagging client may still be at, the oldest first.
    past: VecDeque<WorldFacts>,
    gates: Option<GateReport>,
}

impl Audit {
    /// Checks the tick that has just run. A lagging client is compared with the last tick that it has received.
    pub fn check(&mut self, game: &Simulation) -> Result<(), Breach> {
        if game.server().has_gone_back() {
            *self = Self::default();
        }
        let replicas: Vec<_> = game.clients().iter().map(Client::replica).collect();
        self.examine(game.setup(), game.server().awake_world_facts(), &replicas)?;
        let Some(now) = self.past.back() else { return Ok(()) };
        let gates_before = std::mem::replace(&mut self.gates, game.server().gate_report());
        let check_gates = |gates| gates::check(game.setup(), gates_before.as_ref(), gates, &now.players);
        let of_gates = self.gates.as_ref().map_or(Ok(()), check_gates);
        let views = now.players.iter().zip(game.clients().iter().map(Client::view));
        // Tick 0 is skipped, because a client that has received nothing is at tick 0 too.
        let mut up_to_date = views.filter(|(it, view)| it.is_in_woods && view.now() == now.tick && now.tick > Ticks(0));
        let result = up_to_date
            .try_for_each(|(player, view)| light::check_view(player, game.server().light_of(player.id), &view));
        of_gates.and(result).map_err(|(id, rule)| Breach { seed: game.setup().seed, tick: now.tick.0, id: id.0, rule })
    }

    pub fn examine(&mut self, setup: &Setup, now: WorldFacts, replicas: &[&Replica]) -> Result<(), Breach> {
        let before = self.past.back().unwrap_or(&now);
        let enemies =
            now.enemies.iter().try_for_each(|enemy| check_enemy(setup, now.leg, find(before, enemy.id), enemy));
        let players = || {
            now.players
                .iter()
                .zip(&before.players)
                .try_for_each(|(player, before)| check_player(setup, now.leg, before, player))
        };
        let clients = || replicas.iter().enumerate().try_for_each(|(seat, it)| self.check_seat(&now, seat, it));
        let party = || if setup.options().is_party { party::check(setup, before, &now) } else { Ok(()) };
        let result = enemies.and_then(|()| check_hunters(&now)).and_then(|()| players()).and_then(|()| party());
        let result = result.and_then(|()| clients());
        let tick = now.tick;
        let oldest = replicas.iter().map(|replica| replica.tick).min();
        while self.past.pop_front_if(|then| oldest.is_none_or(|oldest| then.tick < oldest)).is_some() {}
        self.past.push_back(now);
        result.map_err(|(id, rule)| Breach { seed: setup.seed, tick: tick.0, id: id.0, rule })
    }

    fn check_seat(&self, now: &WorldFacts, seat: usize, replica: &Replica) -> Check {
        // Tick 0 is skipped, because a client that has received nothing is at tick 0 too.
        let then = std::iter::once(now).chain(&self.past).find(|it| it.tick == replica.tick && it.tick > Ticks(0));
        then.map_or(Ok(()), |then| check_client(then, &then.players[seat], replica))
    }
}

fn find(world_facts: &WorldFacts, id: NetworkId) -> Option<&EnemyFacts> {
    world_facts.enemies.binary_search_by_key(&id, |enemy| enemy.id).ok().map(|index| &world_facts.enemies[index])
}

fn check_enemy(setup: &Setup, leg: usize, before: Option<&EnemyFacts>, now: &EnemyFacts) -> Check {
    let before = before.unwrap_or(now);
    let is_flower = now.kind.has(Property::FrozenByLight);
    let has_moved = now.at != before.at;
    let has_changed = now.state != before.state;
    let has_acted = has_changed && matches!(now.state, Arming | Chasing | Attacking);
    all_hold(
        now.id,
        [
            (!(is_flower && now.observed && has_moved), "an observed flower moved"),
            (!(is_flower && now.observed && has_acted), "an observed flower armed or lunged"),
            (!is_flower || now.chunk.contains(now.at.tile()), "a flower left its chunk"),
            (
                !now.kind.has(Property::HuntsOffPath) || !is_in_safe_zone(setup, leg, now.at),
                "the Watcher is in a safe zone",
            ),
            (
                !has_changed || Model::of(now.kind).state_info(before.state).next.contains(&now.state),
                "an enemy changed state out of order",
            ),
        ],
    )
}

fn check_hunters(now: &WorldFacts) -> Check {
    let second =
        now.enemies.iter().filter(|enemy| enemy.kind.has(Property::HuntsOffPath) && enemy.state != Idle).nth(1);
    second.map_or(Ok(()), |watcher| Err((watcher.id, "two Watchers hunt at once")))
}

fn check_player(setup: &Setup, leg: usize, before: &PlayerFacts, now: &PlayerFacts) -> Check {
    let is_safe = is_in_safe_zone(setup, leg, now.at);
    // A dive is the longest move there is.
    let longest_move = setup.tuning.player.reach + Studs::TILE + Studs::TILE;
    let is_held = now.snared || now.drag.is_some() || now.controlled;
    // A downed player can be moved to a friend's campfire.
    let was_down = now.status.is_some() && before.health == 0;
    light::check_flame(setup, now)?;
    // In a safe zone only a boon's price lowers health, and never to zero.
    all_hold(
        NetworkId(now.id.0),
        [
            (setup.level.layouts()[leg].map.terrain.is_walkable(now.at.tile()), "a player is inside something solid"),
            (now.at.is_within(longest_move, before.at) || now.has_just_come, "a player moved too far in one tick"),
            (!(is_safe && now.health == 0) || was_down, "a player died in a safe zone"),
            (!(is_safe && (is_held || now.mind > 0)), "a player is held in a safe zone"),
            (now.health > 0 || !now.is_in_woods || now.status == Some(Status::Downed), "a player lives without health"),
            (
                now.mind <= setup.tuning.get(&MIND_MAX_LEVEL) && now.mind <= before.mind.saturating_add(1),
                "a Mindcontroller rose too fast or too far",
            ),
            (
                now.controlled == (now.mind >= setup.tuning.get(&MIND_CONTROL_FROM).max(1)),
                "control does not match the Mindcontroller's level",
            ),
        ],
    )
}

fn check_client(now: &WorldFacts, player: &PlayerFacts, replica: &Replica) -> Check {
    let agrees = |creature: &Creature| {
        find(now, creature.id).is_some_and(|it| (it.at, it.state) == (creature.at, creature.state))
    };
    all_hold(
        NetworkId(player.id.0),
        [
            (
                (replica.me.at, replica.me.vitals.health) == (player.at, player.health),
                "a client is wrong about its player",
            ),
            (!player.is_in_woods || replica.creatures.iter().all(agrees), "a client is wrong about a creature"),
        ],
    )
}
