//! Runs the system of each kind of creature, in the order of the list of enemies.

use specs::prelude::*;

use super::components::EnemyType;
use super::resources::EntityRegistry;
use crate::common::EnemyKind;

type AnySystem = Box<dyn for<'a> RunNow<'a>>;

/// It skips each kind that has no active creature. In most ticks that is most kinds, and fetching their data is slow.
pub struct EnemyTurns(pub Vec<(EnemyKind, AnySystem)>);

impl RunNow<'_> for EnemyTurns {
    fn run_now(&mut self, world: &World) {
        let mut is_active = active_kinds(world);
        for (kind, system) in &mut self.0 {
            if is_active[*kind as usize] {
                system.run_now(world);
                // A creature may have spawned one of a later kind.
                is_active = active_kinds(world);
            }
        }
    }

    fn setup(&mut self, world: &mut World) {
        for (_, system) in &mut self.0 {
            system.setup(world);
        }
    }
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
