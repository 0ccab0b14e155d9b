//! The far shore, where it only watches. This file gives away the night's other ending.
//!
//! That ending is here and not among the level's rules, so that a generated level file does not show it.

use super::braziers::Braziers;
use crate::server::prelude::*;

/// What it takes to tell a rescued Quirkymal from any other creature, and from a boon's companion.
pub type Followers<'a> = (LazyRead<'a, EnemyType>, LazyRead<'a, RuleState>);

/// Its walk has so many stages, each more alarming than the last.
const STAGES: i64 = 3;

#[derive(Clone, Deserialize)]
pub struct FarShore {
    near: Studs,
    keeps: Studs,
    stage: Ticks,
    rest: Ticks,
}

impl FarShore {
    pub fn act(&self, it: &mut Actor, world: &EnemyWorld, braziers: &Braziers, followers: &Followers) {
        match (it.state(), self.trusted_by(it, world, braziers, followers)) {
            (Spent, _) | (Watching, None) => {}
            (Watching, Some(_)) => it.enter(Nearing),
            (_, None) => {
                it.move_to(it.home());
                it.enter(Watching);
            }
            (Nearing, _) if it.has_waited(self.stage) => it.enter(Looming),
            (Looming, _) if it.has_waited(self.stage) => it.enter(Stooping),
            (Stooping, _) if it.has_waited(self.stage) => {
                it.enter(Spent);
                it.ready_in(self.rest);
            }
            (_, Some(player)) => {
                let behind = player.towards(it.home(), self.keeps);
                let stride = Studs(it.home().distance(behind).0 / (STAGES * i64::from(self.stage.0.max(1))));
                it.move_to(it.at().towards(behind, stride));
            }
        }
    }

    /// Where the nearest player stands, while a rescued Quirkymal is by the lit lamp and everyone waits unguarded.
    fn trusted_by(&self, it: &Actor, world: &EnemyWorld, braziers: &Braziers, followers: &Followers) -> Option<Point> {
        let &lamp = braziers.lit.first()?;
        let is_unguarded = |prey: Prey| {
            let is_still = world.statuses.velocities[prey.player].0 == Point::ZERO && !prey.stance.airborne;
            let has_back_turned =
                world.lantern(prey).heading().is_some_and(|gaze| gaze.vector().dot(it.at() - prey.at) < 0);
            is_still && has_back_turned && !world.is_open(prey)
        };
        let is_trusted = world.standing_players().all(is_unguarded) && self.is_rescued_one_by(lamp, world, followers);
        let by_the_lamp = world.standing_players().map(|prey| prey.at).filter(|at| at.is_within(self.near, lamp));
        by_the_lamp.min_by_key(|at| at.distance_squared(it.home())).filter(|_| is_trusted)
    }

    fn is_rescued_one_by(&self, lamp: Point, world: &EnemyWorld, (kinds, rule_states): &Followers) -> bool {
        world.registry.awake.iter().any(|&(id, entity)| {
            kinds.get(entity).is_some_and(|kind| kind.0.has(Property::CanBeRescued))
                && world
                    .statuses
                    .get(entity)
                    .is_some_and(|status| status.state == Following && status.at.is_within(self.near, lamp))
                && rule_states.join().all(|rules| rules.companion != Some(id))
        })
    }
}
