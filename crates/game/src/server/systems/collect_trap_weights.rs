//! Collects what can set off a trap: thrown items, and creatures in a state listed under `treads` in their file.

use crate::server::prelude::*;

pub struct CollectWeights;

impl<'a> System<'a> for CollectWeights {
    type SystemData = (
        (Write<'a, Weights>, Write<'a, EntityRegistry>),
        (ReadStorage<'a, EnemyType>, LazyRead<'a, EnemyState>, LazyRead<'a, Position>),
    );

    fn run(&mut self, ((mut weights, mut registry), (kinds, states, positions)): Self::SystemData) {
        let weight_of = |&(id, entity): &(NetworkId, Entity)| {
            let treads = &kinds.get(entity)?.0.definition().treads;
            let is_heavy = !treads.is_empty() && treads.contains(&states.get(entity)?.0);
            let &Position(at) = is_heavy.then(|| positions.get(entity))??;
            Some(Weight { at, of: Some((id, entity)) })
        };
        let thrown = weights.thrown.drain(..).map(|at| Weight { at, of: None });
        let all = registry.active.iter().filter_map(weight_of).chain(thrown);
        let all: PointIndex<Weight> = all.map(|weight| (weight.at, weight)).collect();
        // As with a player, nearby enemies are woken each time a weight reaches another tile.
        let tile = |(at, _): &(Point, Weight)| at.tile();
        registry.needs_wake_check |= !all.iter().map(tile).eq(weights.all.iter().map(tile));
        weights.all = all;
    }
}
