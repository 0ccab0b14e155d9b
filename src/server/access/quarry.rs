//! Creatures that attack other creatures. The victim's species decides what an attack does.

use specs::prelude::*;

use super::life::Life;
use super::woods::Woods;
use crate::grid::{Point, Studs, Ticks};
use crate::protocol::NetworkId;
use crate::rules::EnemyState;
use crate::server::components::{EnemyType, IsHostile};
use crate::server::species::{AllSpecies, Blow};

#[derive(SystemData)]
pub struct Quarry<'a> {
    species: ReadExpect<'a, AllSpecies>,
    kinds: ReadStorage<'a, EnemyType>,
    hostile: ReadStorage<'a, IsHostile>,
}

impl Quarry<'_> {
    /// The creatures that this attack would affect, in id order.
    pub fn open_to(&self, blow: Blow, woods: &Woods) -> impl Iterator<Item = (NetworkId, Life)> {
        woods.roster.awake.iter().filter_map(move |&(id, entity)| {
            let life = woods.lives.get(entity)?;
            self.outcome(blow, entity, life).map(|_| (id, life))
        })
    }

    pub fn fell(&self, id: NetworkId, blow: Blow, woods: &mut Woods) {
        if let Some(entity) = woods.roster.entity(id)
            && let Some(life) = woods.lives.get(entity)
            && let Some((state, rest)) = self.outcome(blow, entity, life)
        {
            let felled = Life { state, since: woods.game.now, cooldown_until: woods.after(rest), ..life };
            woods.lives.update(entity, life, felled);
            woods.roster.must_wake = true;
        }
    }

    /// Strikes every other creature within `reach` of the attacker.
    pub fn fell_around(&self, (striker, at): (NetworkId, Point), reach: Studs, blow: Blow, woods: &mut Woods) {
        let near = self.open_to(blow, woods).filter(|(id, life)| *id != striker && life.at.is_within(reach, at));
        for (id, _) in near.collect::<Vec<_>>() {
            self.fell(id, blow, woods);
        }
    }

    fn outcome(&self, blow: Blow, entity: Entity, life: Life) -> Option<(EnemyState, Ticks)> {
        self.hostile.get(entity)?;
        self.species.of(self.kinds.get(entity)?.0).felled_by(blow, life.state)
    }
}
