//! The measures of a good night, as `docs/runs.md` states them.

mod experiment;
mod exploit;
mod measures;
mod seeds;

pub use measures::MEASURES;
pub use seeds::Seeds;
