//! A host and its clients stepped together, with no clock: scripts, traces and the audit.

mod audit;
mod script;
mod simulation;
#[cfg(test)]
pub(crate) mod tests;
mod trace;

pub use audit::{Audit, Breach};
pub use script::Script;
pub use simulation::Simulation;
pub use trace::write_trace;
