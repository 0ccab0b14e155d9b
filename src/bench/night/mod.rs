//! The measures of a good night, as `docs/runs.md` states them.

mod bot_night;
mod exploit;
mod measures;
mod seed_batch;
mod timing;

pub use measures::MEASURES;
pub use seed_batch::SeedBatch;
