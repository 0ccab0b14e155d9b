//! Measures the rhythm of a night: how much of it is calm, and how far apart its howls come.

use woodlands_core::common::{EnemyState, Property};
use woodlands_core::generate::ORDINARY_LEGS;
use woodlands_core::grid::{Studs, Ticks};
use woodlands_host::sim::Simulation;

/// A danger further off than this is not nearby. It is twice a lantern's reach.
const NEARBY: Studs = Studs::whole(40);
const SAMPLE_EVERY: Ticks = Ticks(15);

#[derive(Default)]
pub struct Timing {
    samples: u32,
    calm_samples: u32,
    /// When each howl before the last leg began.
    howls: Vec<Ticks>,
}

impl Timing {
    /// Call this after each tick.
    pub fn update(&mut self, game: &Simulation, has_howled: bool) {
        if has_howled && game.view().road().taken.len() < ORDINARY_LEGS {
            self.howls.push(game.now());
        }
        if game.now().is_every(SAMPLE_EVERY) {
            self.samples += 1;
            self.calm_samples += u32::from(is_calm(game));
        }
    }

    pub fn calm_percent(&self) -> f64 {
        100.0 * f64::from(self.calm_samples) / f64::from(self.samples.max(1))
    }

    pub fn gaps_between_howls(&self) -> impl Iterator<Item = Ticks> {
        self.howls.windows(2).map(|pair| pair[1] - pair[0])
    }
}

/// Whether there is no howl, and every creature near the first player is a Quirkymal, is spent or has not woken.
fn is_calm(game: &Simulation) -> bool {
    let facts = game.server().world_facts();
    let mut near = facts.enemies.iter().filter(|it| it.at.is_within(NEARBY, facts.players[0].at));
    game.view().howl().is_none()
        && near
            .all(|it| it.kind.has(Property::CanBeRescued) || matches!(it.state, EnemyState::Idle | EnemyState::Spent))
}
