//! Server, channel and client stepped together, with no terminal: scripts, traces and the audit.

mod audit;
mod recording;
mod script;
mod simulation;
#[cfg(test)]
pub(crate) mod tests;
mod trace;

pub use audit::{Audit, Breach};
pub use recording::{Continued, Verdict};
pub use script::Script;
pub use simulation::Simulation;
pub use trace::write_trace;
