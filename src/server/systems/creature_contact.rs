//! Lets lethal creatures strike the other creatures that they touch.

use crate::server::prelude::*;

pub struct StrikeTouchedCreatures;

#[derive(SystemData)]
pub struct ContactData<'a>(EnemyWorld<'a>, Infighting<'a>, ReadStorage<'a, IsLethal>);

impl<'a> Skippable<'a> for ContactData<'a> {
    type Check = (Read<'a, EntityRegistry>, ReadStorage<'a, IsLethal>);

    fn is_due((registry, lethal): Self::Check) -> bool {
        registry.active.iter().any(|&(_, entity)| lethal.get(entity).is_some_and(|it| it.0.is_some()))
    }
}

impl<'a> System<'a> for StrikeTouchedCreatures {
    type SystemData = IfDue<ContactData<'a>>;

    fn run(&mut self, IfDue(data): Self::SystemData) {
        let Some(ContactData(mut world, infighting, lethal)) = data else { return };
        let touch = |&(id, entity): &(NetworkId, Entity)| {
            let reach = lethal.get(entity)?.0?.reach;
            Some(((id, world.lives.positions.get(entity)?.0), reach))
        };
        for (killer, reach) in world.registry.active.iter().filter_map(touch).collect::<Vec<_>>() {
            infighting.strike_around(killer, reach, CreatureAttack::Jaws, &mut world);
        }
    }
}
