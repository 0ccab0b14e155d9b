//! Runs the system of each kind of creature, in the order of the list of enemies.

use std::collections::BTreeSet;

use specs::prelude::*;
use woodlands_core::common::EnemyKind;

use super::components::EnemyType;
use super::resources::EntityRegistry;

pub type AnySystem = Box<dyn for<'a> RunNow<'a>>;

/// It skips each kind that has no active creature. In most ticks that is most kinds, and fetching their data is slow.
pub struct EnemyTurns {
    pub kinds: Vec<(EnemyKind, AnySystem)>,
    /// For each of the level's variants, its kind's system with the variant's numbers. They follow the plain creatures.
    pub variants: Vec<(EnemyKind, AnySystem)>,
}

impl RunNow<'_> for EnemyTurns {
    fn run_now(&mut self, world: &World) {
        let mut is_active = active_kinds(world);
        for (kind, system) in &mut self.kinds {
            if is_active[*kind as usize] {
                system.run_now(world);
                run_variants(&mut self.variants, *kind, world);
                // A creature may have spawned one of a later kind.
                is_active = active_kinds(world);
            }
        }
    }

    fn setup(&mut self, world: &mut World) {
        for (_, system) in &mut self.kinds {
            system.setup(world);
        }
    }
}

fn run_variants(variants: &mut [(EnemyKind, AnySystem)], kind: EnemyKind, world: &World) {
    if variants.is_empty() {
        return;
    }
    let registry = world.fetch::<EntityRegistry>();
    let active: BTreeSet<_> = registry.active.iter().filter_map(|&(id, _)| registry.variant_of(id)).collect();
    drop(registry);
    for index in active {
        let (own_kind, system) = &mut variants[index];
        if *own_kind == kind {
            world.fetch_mut::<EntityRegistry>().acting_variant = Some(index);
            system.run_now(world);
        }
    }
    world.fetch_mut::<EntityRegistry>().acting_variant = None;
}

fn active_kinds(world: &World) -> [bool; EnemyKind::ALL.len()] {
    let types = world.read_storage::<EnemyType>();
    let mut is_active = [false; EnemyKind::ALL.len()];
    for &(_, entity) in &world.fetch::<EntityRegistry>().active {
        if let Some(&EnemyType(kind)) = types.get(entity) {
            is_active[kind as usize] = true;
        }
    }
    is_active
}
