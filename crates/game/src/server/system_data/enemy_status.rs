//! Reads and writes an enemy's position, state, timers and target as one value, an `EnemyStatus`.

use specs::prelude::*;
use woodlands_core::common;
use woodlands_core::grid::{Point, Ticks};

use super::lazy::LazyWrite;
use crate::protocol::PlayerId;
use crate::server::components::*;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct EnemyStatus {
    pub at: Point,
    pub velocity: Point,
    pub state: common::EnemyState,
    pub since: Ticks,
    pub cooldown_until: Ticks,
    pub target: Option<PlayerId>,
}

#[derive(SystemData)]
pub struct EnemyStatuses<'a> {
    pub positions: WriteStorage<'a, Position>,
    pub velocities: WriteStorage<'a, Velocity>,
    states: WriteStorage<'a, EnemyState>,
    since: WriteStorage<'a, StateSince>,
    cooldowns: WriteStorage<'a, CooldownUntil>,
    pub targets: WriteStorage<'a, TargetPlayer>,
    moved: LazyWrite<'a, NeedsPositionBroadcast>,
    changed: LazyWrite<'a, NeedsStateBroadcast>,
}

impl EnemyStatuses<'_> {
    pub fn get(&self, entity: Entity) -> Option<EnemyStatus> {
        Some(EnemyStatus {
            at: self.positions.get(entity)?.0,
            velocity: self.velocities.get(entity)?.0,
            state: self.states.get(entity)?.0,
            since: self.since.get(entity)?.0,
            cooldown_until: self.cooldowns.get(entity)?.0,
            target: self.targets.get(entity).map(|target| target.0),
        })
    }

    pub fn set(&mut self, entity: Entity, status: EnemyStatus) {
        insert(&mut self.positions, entity, Position(status.at));
        insert(&mut self.velocities, entity, Velocity(status.velocity));
        insert(&mut self.states, entity, EnemyState(status.state));
        insert(&mut self.since, entity, StateSince(status.since));
        insert(&mut self.cooldowns, entity, CooldownUntil(status.cooldown_until));
        match status.target {
            Some(target) => insert(&mut self.targets, entity, TargetPlayer(target)),
            None => drop(self.targets.remove(entity)),
        }
    }

    /// Stores `after`, and marks the changes that clients must be sent.
    pub fn update(&mut self, entity: Entity, before: EnemyStatus, after: EnemyStatus) {
        if after != before {
            self.set(entity, after);
        }
        if after.at != before.at {
            insert(&mut self.moved, entity, NeedsPositionBroadcast);
        }
        if after.state != before.state {
            insert(&mut self.changed, entity, NeedsStateBroadcast);
        }
    }
}
