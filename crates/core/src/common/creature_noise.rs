//! The noises that creatures make, and when they make them.

use serde::Deserialize;

use super::{EnemyState, TuningKey};
use crate::grid::{Studs, Ticks};

/// A noise that a creature makes, from its data file.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CreatureNoise {
    pub states: Vec<EnemyState>,
    pub when: NoiseTiming,
    pub carries: TuningKey<Studs>,
}

/// When in a state a noise is made.
#[derive(Clone, Copy, Debug, Deserialize)]
pub enum NoiseTiming {
    Entering,
    /// On entering the state, and then at this interval.
    Every(Ticks),
    Moving,
}

impl CreatureNoise {
    /// Each noise lasts two ticks, so that creatures that act earlier in the tick hear it too.
    pub fn is_made(&self, state: EnemyState, lasted: Ticks, is_moving: bool) -> bool {
        self.states.contains(&state)
            && match self.when {
                NoiseTiming::Entering => lasted <= Ticks::ONE,
                NoiseTiming::Every(period) => lasted.0 % period.0.max(1) <= 1,
                NoiseTiming::Moving => is_moving,
            }
    }
}
