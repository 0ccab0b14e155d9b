//! The components that change as any enemy lives, read and written as one value.

use serde::{Deserialize, Serialize};
use specs::{Entity, ReadStorage, World, WriteStorage};

use super::components::{CooldownUntil, EnemyState, Position, StateSince, TargetPlayer, Velocity};
use super::spawn;
use crate::grid::{Point, Ticks};
use crate::protocol::NetworkId;
use crate::rules;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Life {
    pub at: Point,
    pub velocity: Point,
    pub state: rules::EnemyState,
    pub since: Ticks,
    pub cooldown_until: Ticks,
    pub target: Option<NetworkId>,
}

impl Life {
    pub fn store(&self, world: &World, entity: Entity) {
        spawn::give(world, entity, Position(self.at));
        spawn::give(world, entity, Velocity(self.velocity));
        spawn::give(world, entity, EnemyState(self.state));
        spawn::give(world, entity, StateSince(self.since));
        spawn::give(world, entity, CooldownUntil(self.cooldown_until));
        match self.target {
            Some(target) => spawn::give(world, entity, TargetPlayer(target)),
            None => drop(world.system_data::<WriteStorage<TargetPlayer>>().remove(entity)),
        }
    }
}

/// The storages that make up a [`Life`].
pub struct Lives<'a> {
    positions: ReadStorage<'a, Position>,
    velocities: ReadStorage<'a, Velocity>,
    states: ReadStorage<'a, EnemyState>,
    since: ReadStorage<'a, StateSince>,
    cooldowns: ReadStorage<'a, CooldownUntil>,
    targets: ReadStorage<'a, TargetPlayer>,
}

impl<'a> Lives<'a> {
    pub fn new(world: &'a World) -> Self {
        let (positions, velocities, states, since, cooldowns, targets) = world.system_data();
        Self { positions, velocities, states, since, cooldowns, targets }
    }

    pub fn get(&self, entity: Entity) -> Option<Life> {
        Some(Life {
            at: self.positions.get(entity)?.0,
            velocity: self.velocities.get(entity)?.0,
            state: self.states.get(entity)?.0,
            since: self.since.get(entity)?.0,
            cooldown_until: self.cooldowns.get(entity)?.0,
            target: self.targets.get(entity).map(|target| target.0),
        })
    }
}
