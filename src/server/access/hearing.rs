//! What an enemy can hear. Noise is computed only on request, so it costs nothing when no enemy listens.

use specs::prelude::*;

use super::enemy_world::{EnemyWorld, Prey};
use super::lazy::LazyRead;
use crate::common::{Body, Breath, Footstep, Intent, JumpState};
use crate::grid::{Point, Ratio, Studs};
use crate::server::components::{EnemyType, Gaze, Journey};
use crate::server::resources::Noises;

#[derive(Clone, Copy)]
pub struct HeardNoise {
    pub at: Point,
    /// Its range without weather.
    carries: Studs,
    /// The player and the kind of step, if it is a footstep.
    pub step: Option<(Prey, Footstep)>,
}

#[derive(SystemData)]
pub struct EnemyHearing<'a> {
    made: Read<'a, Noises>,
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
    pub fn loudest_at(&self, ear: Point, sensitivity: Ratio, world: &EnemyWorld) -> Option<HeardNoise> {
        let of_things =
            self.made.of_tick(world.game.now).iter().map(|&(at, carries)| HeardNoise { at, carries, step: None });
        let steps = world.prey().filter_map(|prey| self.step_of(prey, world));
        let all = steps
            .chain(self.of_creatures(world))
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
        let step = world.lives.velocities[player].0;
        let ground = world.game.terrain().ground(at.tile());
        let footstep = Footstep::of(&body, step, ground, world.game.now)?;
        let noise = HeardNoise { at, carries: footstep.range(&world.game.tuning), step: Some((prey, footstep)) };
        let is_silent = footstep.is_silenced(world.stats(prey), !world.is_open(prey));
        (world.held[player].strongest().is_none() && !is_silent).then_some(noise)
    }

    fn of_creatures(&self, world: &EnemyWorld) -> impl Iterator<Item = HeardNoise> {
        world.registry.awake.iter().filter_map(|&(_, entity)| {
            let noises = &self.kinds.get(entity)?.0.definition().noises;
            let life = world.lives.get(entity).filter(|_| !noises.is_empty())?;
            let lasted = world.game.now - life.since;
            let is_moving = life.velocity != Point::ZERO;
            let noise = noises.iter().find(|noise| noise.is_made(life.state, lasted, is_moving))?;
            Some(HeardNoise { at: life.at, carries: world.game.tuning.get(&noise.carries), step: None })
        })
    }
}
