//! Lets lethal creatures strike the other creatures that they touch.

use std::collections::BTreeMap;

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
        let victims: Vec<_> = infighting.vulnerable_to(CreatureAttack::Jaws, &world).collect();
        if victims.is_empty() {
            return;
        }
        let mut by_reach = BTreeMap::<_, Vec<_>>::new();
        for &(id, entity) in &world.registry.active {
            if let Some(&IsLethal(Some(Touch { reach, .. }))) = lethal.get(entity)
                && let Some(&Position(at)) = world.statuses.positions.get(entity)
            {
                by_reach.entry(reach).or_default().push((at, id));
            }
        }
        for (reach, killers) in by_reach {
            let killers: PointIndex<_> = killers.into_iter().collect();
            for &(id, status) in &victims {
                if killers.any_within(reach, status.at, |&killer| killer != id) {
                    infighting.strike(id, CreatureAttack::Jaws, &mut world);
                }
            }
        }
    }
}
