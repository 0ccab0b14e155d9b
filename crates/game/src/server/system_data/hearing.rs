//! What an enemy can hear. Noise is computed only on request, so it costs nothing when no enemy listens.

use std::collections::BTreeMap;

use specs::prelude::*;
use woodlands_core::common::{Body, Breath, Footstep, Intent, JumpState};
use woodlands_core::grid::{Point, PointIndex, Ratio, Studs};
use woodlands_core::sort;

use super::enemy_world::{EnemyWorld, Prey};
use super::lazy::LazyRead;
use crate::protocol::NetworkId;
use crate::server::components::{EnemyType, Gaze, Journey};
use crate::server::resources::ItemNoises;

#[derive(Clone, Copy)]
pub struct HeardNoise {
    pub at: Point,
    /// Its range without weather.
    carries: Studs,
    /// The player and the kind of step, if it is a footstep.
    pub step: Option<(Prey, Footstep)>,
}

/// The noises that creatures are making, with their makers. There is one index for each range.
pub struct CreatureNoises(Vec<(Studs, PointIndex<(NetworkId, HeardNoise)>)>);

impl CreatureNoises {
    /// The nearest noise of each range that reaches `ear`, in id order. No other can be the loudest.
    fn nearest_to(&self, ear: Point, sensitivity: Ratio) -> impl Iterator<Item = HeardNoise> + use<> {
        let nearest = self.0.iter().filter_map(|(range, all)| all.nearest_by(*range * sensitivity, ear, i64::isqrt));
        let mut nearest: Vec<_> = nearest.copied().collect();
        sort::by_key(&mut nearest, |&(id, _)| id);
        nearest.into_iter().map(|(_, noise)| noise)
    }
}

#[derive(SystemData)]
pub struct EnemyHearing<'a> {
    made: Read<'a, ItemNoises>,
    kinds: ReadStorage<'a, EnemyType>,
    gazes: LazyRead<'a, Gaze>,
    intents: LazyRead<'a, Intent>,
    breath: LazyRead<'a, Breath>,
    journeys: LazyRead<'a, Journey>,
    leaps: LazyRead<'a, JumpState>,
}

impl EnemyHearing<'_> {
    /// Of this tick's noises that reach `ear`, the one that would carry furthest past it. Noises in a safe zone are
    /// ignored. `sensitivity` multiplies the range of each noise.
    pub fn loudest_at(
        &self,
        ear: Point,
        sensitivity: Ratio,
        of_creatures: &CreatureNoises,
        world: &EnemyWorld,
    ) -> Option<HeardNoise> {
        let of_things =
            self.made.of_tick(world.game.now).iter().map(|&(at, carries)| HeardNoise { at, carries, step: None });
        let steps = world.prey().filter_map(|prey| self.step_of(prey, world));
        let all = steps
            .chain(of_creatures.nearest_to(ear, sensitivity))
            .chain(of_things)
            .map(|it| (it, self.range_of(it, world) * sensitivity));
        all.filter(|&(it, carry)| carry > Studs(0) && it.at.is_within(carry, ear) && !world.game.is_safe(it.at))
            .max_by_key(|&(it, carry)| carry - it.at.distance(ear))
            .map(|(noise, _)| noise)
    }

    /// The range of a noise in the weather where it is made. The client's `View` computes the same for the player.
    fn range_of(&self, noise: HeardNoise, world: &EnemyWorld) -> Studs {
        let near = world.party.standing().next().map_or(0, |player| self.journeys[player].chunk);
        let chunk = world.game.layout().map.chunk_at(noise.at.tile(), near);
        let weather = chunk.and_then(|chunk| world.game.chunks()[chunk].weather);
        weather.map_or(noise.carries, |weather| weather.noise_range(noise.carries, noise.step.is_some()))
    }

    /// The noise of a player's step. A player who is dragged or thrown makes none.
    fn step_of(&self, prey: Prey, world: &EnemyWorld) -> Option<HeardNoise> {
        let Prey { player, at, .. } = prey;
        let gaze = self.gazes[player].0;
        let intent = self.intents[player];
        let body = Body { at, gaze, intent, breath: self.breath[player], leap: self.leaps[player] };
        let step = world.statuses.velocities[player].0;
        let ground = world.game.terrain().ground(at.tile());
        let footstep = Footstep::of(&body, step, ground, world.game.now)?;
        let noise = HeardNoise { at, carries: footstep.range(&world.game.tuning), step: Some((prey, footstep)) };
        let is_silent = footstep.is_silenced(world.stats(prey), !world.is_open(prey));
        (world.held[player].strongest().is_none() && !is_silent).then_some(noise)
    }

    /// Gathers the creatures' noises once, for every enemy that listens.
    pub fn creature_noises(&self, world: &EnemyWorld) -> CreatureNoises {
        let mut by_range = BTreeMap::<_, Vec<_>>::new();
        // Backwards, because the highest id wins a tie.
        for &(id, entity) in world.registry.awake.iter().rev() {
            if let Some(noise) = self.noise_of(entity, world).filter(|noise| !world.game.is_safe(noise.at)) {
                by_range.entry(self.range_of(noise, world)).or_default().push((noise.at, (id, noise)));
            }
        }
        CreatureNoises(by_range.into_iter().map(|(range, noises)| (range, noises.into_iter().collect())).collect())
    }

    /// Whether a creature is of a kind that ever makes a noise.
    pub fn can_be_heard(&self, id: NetworkId, world: &EnemyWorld) -> bool {
        let kind = world.registry.entity(id).and_then(|entity| self.kinds.get(entity));
        kind.is_some_and(|kind| !kind.0.definition().noises.is_empty())
    }

    fn noise_of(&self, entity: Entity, world: &EnemyWorld) -> Option<HeardNoise> {
        let noises = &self.kinds.get(entity)?.0.definition().noises;
        let status = (!noises.is_empty()).then(|| world.statuses.get(entity))??;
        let lasted = world.game.now - status.since;
        let is_moving = status.velocity != Point::ZERO;
        let noise = noises.iter().find(|noise| noise.is_made(status.state, lasted, is_moving))?;
        Some(HeardNoise { at: status.at, carries: world.game.tuning.get(&noise.carries), step: None })
    }
}
