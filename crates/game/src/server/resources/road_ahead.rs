//! What can still be met from a place in a level, by any road.

use woodlands_core::common::{EnemyKind, Property};
use woodlands_core::level::Level;

#[derive(Clone, Copy)]
pub struct RoadAhead {
    kinds: [bool; EnemyKind::ALL.len()],
    /// Whether any of it lies outside the Last Lamp.
    has_woods: bool,
}

impl RoadAhead {
    /// The rest of one leg, from the start of a chunk. A last chunk is taken to be the camp, with nothing left to walk.
    pub fn within_leg(level: &Level, leg: usize, first_chunk: usize) -> Self {
        let layout = &level.layouts()[leg];
        let is_walked = first_chunk > 0 && first_chunk + 1 == layout.map.regions.len();
        let has_sweeps = !is_walked && !level.plan().leg(leg).sweeps.is_empty();
        let placed = layout.enemies.iter().filter(|it| it.chunk >= first_chunk).map(|it| it.enemy.kind);
        let mut road = Self { kinds: [false; EnemyKind::ALL.len()], has_woods: false };
        for kind in placed.chain(has_sweeps.then(|| EnemyKind::with(Property::SweepsTrail))) {
            road.kinds[kind as usize] = true;
        }
        road.has_woods = !is_walked && !road.has_any(Property::KeepsLastLamp);
        road
    }

    /// Adds every leg that can follow `leg`. `whole_legs` has each leg of the level by itself.
    pub fn and_beyond(mut self, level: &Level, leg: usize, whole_legs: &[Self]) -> Self {
        let mut is_reached = vec![false; whole_legs.len()];
        let mut unvisited = level.layouts()[leg].ways.clone();
        while let Some(next) = unvisited.pop() {
            if !std::mem::replace(&mut is_reached[next], true) {
                self.kinds = std::array::from_fn(|kind| self.kinds[kind] || whole_legs[next].kinds[kind]);
                self.has_woods |= whole_legs[next].has_woods;
                unvisited.extend(&level.layouts()[next].ways);
            }
        }
        self
    }

    pub fn has(&self, kind: EnemyKind) -> bool {
        self.kinds[kind as usize]
    }

    pub fn has_any(&self, property: Property) -> bool {
        EnemyKind::ALL.iter().any(|&kind| self.has(kind) && kind.has(property))
    }

    /// Whether only the Last Lamp is left. It has no dread, logs, flasks or fires, and its light is free.
    pub fn is_only_last_lamp(&self) -> bool {
        !self.has_woods && self.has_any(Property::KeepsLastLamp)
    }
}
