//! What an enemy can hear. Noise is computed only on request, so it costs nothing when no enemy listens.

use specs::prelude::*;

use super::lazy::LazyRead;
use super::woods::{Prey, Woods};
use crate::grid::{Point, Ratio, Studs};
use crate::rules::{Body, Breath, Footfall, Intent, Leap};
use crate::server::components::{EnemyType, Gaze, Journey};
use crate::server::resources::Noises;

#[derive(Clone, Copy)]
pub struct Racket {
    pub at: Point,
    /// Its range without weather.
    carries: Studs,
    /// The player and the kind of step, if it is a footstep.
    pub step: Option<(Prey, Footfall)>,
}

#[derive(SystemData)]
pub struct Earshot<'a> {
    made: Read<'a, Noises>,
    kinds: ReadStorage<'a, EnemyType>,
    gazes: LazyRead<'a, Gaze>,
    intents: LazyRead<'a, Intent>,
    breath: LazyRead<'a, Breath>,
    journeys: LazyRead<'a, Journey>,
    leaps: LazyRead<'a, Leap>,
}

impl Earshot<'_> {
    /// Of this tick's noises that reach `ear`, the one that would carry furthest past it. Noises in a safe zone are
    /// ignored. `sensitivity` multiplies the range of each noise.
    pub fn loudest_at(&self, ear: Point, keenness: Ratio, woods: &Woods) -> Option<Racket> {
        let of_things =
            self.made.of_tick(woods.game.now).iter().map(|&(at, carries)| Racket { at, carries, step: None });
        let steps = woods.prey().filter_map(|prey| self.step_of(prey, woods));
        let all =
            steps.chain(self.of_creatures(woods)).chain(of_things).map(|it| (it, self.carry(it, woods) * keenness));
        all.filter(|&(it, carry)| carry > Studs(0) && it.at.is_within(carry, ear) && !woods.game.is_safe(it.at))
            .max_by_key(|&(it, carry)| carry - it.at.distance(ear))
            .map(|(noise, _)| noise)
    }

    /// The range of a noise in the weather where it is made. The client's `View` computes the same for the player.
    fn carry(&self, noise: Racket, woods: &Woods) -> Studs {
        let near = woods.party.standing().next().map_or(0, |player| self.journeys[player].chunk);
        let chunk = woods.game.layout().map.chunk_at(noise.at.tile(), near);
        let weather = chunk.and_then(|chunk| woods.game.chunks()[chunk].weather);
        weather.map_or(noise.carries, |weather| weather.carry(noise.carries, noise.step.is_some()))
    }

    /// The noise of a player's step. A player who is dragged or thrown makes none.
    fn step_of(&self, prey: Prey, woods: &Woods) -> Option<Racket> {
        let Prey { player, at, .. } = prey;
        let (gaze, intent) = (self.gazes[player].0, self.intents[player]);
        let body = Body { at, gaze, intent, breath: self.breath[player], leap: self.leaps[player] };
        let (step, ground) = (woods.lives.velocities[player].0, woods.game.terrain().ground(at.tile()));
        let footfall = Footfall::of(&body, step, ground, woods.game.now)?;
        let noise = Racket { at, carries: footfall.carries(&woods.game.tuning), step: Some((prey, footfall)) };
        let is_silent = footfall.is_silenced(woods.knacks(prey), !woods.is_open(prey));
        (woods.held[player].strongest().is_none() && !is_silent).then_some(noise)
    }

    fn of_creatures(&self, woods: &Woods) -> impl Iterator<Item = Racket> {
        woods.roster.awake.iter().filter_map(|&(_, entity)| {
            let dins = &self.kinds.get(entity)?.0.definition().noises;
            let life = woods.lives.get(entity).filter(|_| !dins.is_empty())?;
            let (lasted, is_moving) = (woods.game.now - life.since, life.velocity != Point::ZERO);
            let din = dins.iter().find(|din| din.is_made(life.state, lasted, is_moving))?;
            Some(Racket { at: life.at, carries: woods.game.tuning.get(&din.carries), step: None })
        })
    }
}
