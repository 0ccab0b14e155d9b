//! A host and its clients stepped together, with no clock: scripts, traces and the audit.

mod audit;
mod crew;
mod ledger;
mod line;
mod script;
mod simulation;
#[cfg(test)]
mod teammates;
#[cfg(test)]
pub(crate) mod tests;
mod trace;

pub use audit::{Audit, Breach};
pub use crew::Crew;
pub use ledger::{Ledger, Losses};
pub use line::Lag;
pub use script::Script;
pub use simulation::Simulation;
pub use trace::write_trace;
