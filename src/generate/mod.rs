//! From a seed to a plan that an author could have written.
//!
//! A [`run`] is five [`stretch`]es of chunks. Each chunk is a [`plot`] that gets a [`course`] for its trail, perhaps
//! through a set [`piece`]; then its [`scenery`] grows round that, and its [`encounter`]s are placed along it. Only the
//! first two know what a run is. A party gets some [`extras`].

mod chunk_grid;
mod density;
mod finale;
pub mod night;
mod party_extras;
mod placement;
mod run;
mod scenery;
mod set_piece;
mod stretch;
#[cfg(test)]
mod tests;
mod tile_content;
mod trail_route;

#[cfg(any(test, feature = "bench"))]
pub use run::plan;
pub use run::{RUN_CHUNKS, plan_for};

use crate::common::Difficulty;
use crate::level::{Level, Origin, Plan};
use crate::parse::Report;

impl Level {
    /// The run that `woodlands play --seed` plays. Give [`Simulation`](crate::Simulation) the same seed
    /// for the same game.
    ///
    /// # Panics
    /// Never: every level that the generator makes can be played.
    #[must_use]
    pub fn generate(seed: u64, difficulty: Difficulty) -> Self {
        Self::generate_for(1, seed, difficulty)
    }

    /// The run for so many who play together.
    pub(crate) fn generate_for(players: usize, seed: u64, difficulty: Difficulty) -> Self {
        Self::grown(plan_for(players, seed, difficulty, RUN_CHUNKS), seed)
    }

    fn grown(plan: Plan, seed: u64) -> Self {
        Self::from_plan(plan).unwrap_or_else(|why| panic!("the run of seed {seed} is wrong: {why}"))
    }
}

impl Origin {
    /// Only a run depends on the seed and the difficulty.
    pub fn level(&self, seed: u64, difficulty: Option<Difficulty>) -> Result<Level, Report> {
        self.level_for(1, seed, difficulty)
    }

    /// The same for so many who play together. A written level is the same for any number.
    pub fn level_for(&self, players: usize, seed: u64, difficulty: Option<Difficulty>) -> Result<Level, Report> {
        match self {
            Self::Run | Self::Daily => Ok(Level::generate_for(players, seed, difficulty.unwrap_or_default())),
            Self::Night(_) | Self::DailyNight => {
                Ok(Level::grown(night::plan(players, seed, difficulty.unwrap_or_default(), self.outfit().depth), seed))
            }
            Self::BuiltIn(name) => Level::built_in(name).ok_or_else(|| Report::about(name, "there is no such level")),
            Self::File(path) => Level::load(path),
        }
    }
}
