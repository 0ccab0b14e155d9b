//! The measures of a good night, as `docs/runs.md` states them.

mod bot_night;
mod exploit;
mod measures;
mod pacing;
mod seed_batch;

pub use measures::MEASURES;
pub use seed_batch::SeedBatch;
