//! Lets lethal creatures strike the other creatures that they touch.

use crate::server::prelude::*;

pub struct Maul;

#[derive(SystemData)]
pub struct MaulData<'a>(Woods<'a>, Quarry<'a>, ReadStorage<'a, IsLethal>);

impl<'a> Occasional<'a> for MaulData<'a> {
    type Check = (Read<'a, Roster>, ReadStorage<'a, IsLethal>);

    fn is_due((roster, lethal): Self::Check) -> bool {
        roster.stirring.iter().any(|&(_, entity)| lethal.get(entity).is_some_and(|it| it.0.is_some()))
    }
}

impl<'a> System<'a> for Maul {
    type SystemData = IfDue<MaulData<'a>>;

    fn run(&mut self, IfDue(data): Self::SystemData) {
        let Some(MaulData(mut woods, quarry, lethal)) = data else { return };
        let touch = |&(id, entity): &(NetworkId, Entity)| {
            let reach = lethal.get(entity)?.0?.reach;
            Some(((id, woods.lives.positions.get(entity)?.0), reach))
        };
        for (killer, reach) in woods.roster.stirring.iter().filter_map(touch).collect::<Vec<_>>() {
            quarry.fell_around(killer, reach, Blow::Jaws, &mut woods);
        }
    }
}
