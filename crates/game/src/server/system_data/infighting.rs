//! Creatures that attack other creatures. The victim's species decides what an attack does.

use specs::prelude::*;
use woodlands_core::common::EnemyState;
use woodlands_core::grid::Ticks;

use super::enemy_life::Life;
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
    pub fn vulnerable_to(&self, attack: CreatureAttack, world: &EnemyWorld) -> impl Iterator<Item = (NetworkId, Life)> {
        world.registry.awake.iter().filter_map(move |&(id, entity)| {
            let life = world.lives.get(entity)?;
            self.outcome(attack, entity, world.registry.variant_of(id), life).map(|_| (id, life))
        })
    }

    pub fn strike(&self, id: NetworkId, attack: CreatureAttack, world: &mut EnemyWorld) {
        if let Some(entity) = world.registry.entity(id)
            && let Some(life) = world.lives.get(entity)
            && let Some((state, rest)) = self.outcome(attack, entity, world.registry.variant_of(id), life)
        {
            let felled = Life { state, since: world.game.now, cooldown_until: world.after(rest), ..life };
            world.lives.update(entity, life, felled);
            world.registry.needs_wake_check = true;
        }
    }

    /// A creature's life, if this attack would affect it.
    pub fn victim(&self, id: NetworkId, attack: CreatureAttack, world: &EnemyWorld) -> Option<Life> {
        let entity = world.registry.entity(id)?;
        world
            .lives
            .get(entity)
            .filter(|&life| self.outcome(attack, entity, world.registry.variant_of(id), life).is_some())
    }

    fn outcome(
        &self,
        attack: CreatureAttack,
        entity: Entity,
        variant: Option<usize>,
        life: Life,
    ) -> Option<(EnemyState, Ticks)> {
        self.hostile.get(entity)?;
        self.species.of(self.kinds.get(entity)?.0, variant).when_attacked(attack, life.state)
    }
}
