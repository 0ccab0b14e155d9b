//! The measures of a good night, as `docs/runs.md` states them.

mod outing;
mod rows;
mod seeds;
mod trick;

pub use rows::ROWS;
pub use seeds::Seeds;
