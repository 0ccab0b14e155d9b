//! Creatures that attack other creatures. The victim's species decides what an attack does.

use specs::prelude::*;
use woodlands_core::common::EnemyState;
use woodlands_core::grid::Ticks;

use super::enemy_status::EnemyStatus;
use super::enemy_world::EnemyWorld;
use crate::protocol::NetworkId;
use crate::server::components::{EnemyType, IsHostile};
use crate::server::species::{AllSpecies, CreatureAttack};

#[derive(SystemData)]
pub struct Infighting<'a> {
    species: ReadExpect<'a, AllSpecies>,
    kinds: ReadStorage<'a, EnemyType>,
    hostile: ReadStorage<'a, IsHostile>,
}

impl Infighting<'_> {
    /// The creatures that this attack would affect, in id order.
    pub fn vulnerable_to(
        &self,
        attack: CreatureAttack,
        world: &EnemyWorld,
    ) -> impl Iterator<Item = (NetworkId, EnemyStatus)> {
        world.registry.awake.iter().filter_map(move |&(id, entity)| {
            let status = world.statuses.get(entity)?;
            self.outcome(attack, entity, world.registry.variant_of(id), status).map(|_| (id, status))
        })
    }

    pub fn strike(&self, id: NetworkId, attack: CreatureAttack, world: &mut EnemyWorld) {
        if let Some(entity) = world.registry.entity(id)
            && let Some(status) = world.statuses.get(entity)
            && let Some((state, rest)) = self.outcome(attack, entity, world.registry.variant_of(id), status)
        {
            let felled = EnemyStatus { state, since: world.game.now, cooldown_until: world.after(rest), ..status };
            world.statuses.update(entity, status, felled);
            world.registry.needs_wake_check = true;
        }
    }

    /// A creature's status, if this attack would affect it.
    pub fn victim(&self, id: NetworkId, attack: CreatureAttack, world: &EnemyWorld) -> Option<EnemyStatus> {
        let entity = world.registry.entity(id)?;
        world
            .statuses
            .get(entity)
            .filter(|&status| self.outcome(attack, entity, world.registry.variant_of(id), status).is_some())
    }

    fn outcome(
        &self,
        attack: CreatureAttack,
        entity: Entity,
        variant: Option<usize>,
        status: EnemyStatus,
    ) -> Option<(EnemyState, Ticks)> {
        self.hostile.get(entity)?;
        self.species.of(self.kinds.get(entity)?.0, variant).when_attacked(attack, status.state)
    }
}
