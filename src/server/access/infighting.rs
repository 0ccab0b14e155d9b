//! Creatures that attack other creatures. The victim's species decides what an attack does.

use specs::prelude::*;

use super::enemy_life::Life;
use super::enemy_world::EnemyWorld;
use crate::common::EnemyState;
use crate::grid::{Point, Studs, Ticks};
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
            self.outcome(attack, entity, life).map(|_| (id, life))
        })
    }

    pub fn strike(&self, id: NetworkId, attack: CreatureAttack, world: &mut EnemyWorld) {
        if let Some(entity) = world.registry.entity(id)
            && let Some(life) = world.lives.get(entity)
            && let Some((state, rest)) = self.outcome(attack, entity, life)
        {
            let felled = Life { state, since: world.game.now, cooldown_until: world.after(rest), ..life };
            world.lives.update(entity, life, felled);
            world.registry.needs_wake_check = true;
        }
    }

    /// Strikes every other creature within `reach` of the attacker.
    pub fn strike_around(
        &self,
        (striker, at): (NetworkId, Point),
        reach: Studs,
        attack: CreatureAttack,
        world: &mut EnemyWorld,
    ) {
        let near =
            self.vulnerable_to(attack, world).filter(|(id, life)| *id != striker && life.at.is_within(reach, at));
        for (id, _) in near.collect::<Vec<_>>() {
            self.strike(id, attack, world);
        }
    }

    fn outcome(&self, attack: CreatureAttack, entity: Entity, life: Life) -> Option<(EnemyState, Ticks)> {
        self.hostile.get(entity)?;
        self.species.of(self.kinds.get(entity)?.0).when_attacked(attack, life.state)
    }
}
