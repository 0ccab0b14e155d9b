//! A host and its clients stepped together, with no clock: scripts, traces and the audit.

pub mod audit;
mod bot_team;
mod health_oil_losses;
mod lagged_link;
mod script;
mod simulation;
mod thread_pool;
mod trace;

pub use audit::{Audit, Breach};
pub use bot_team::BotTeam;
pub use health_oil_losses::{LossTracker, Losses};
pub use lagged_link::{Lag, LaggedLink};
pub use script::Script;
pub use simulation::Simulation;
pub use thread_pool::run_on_all_cores;
pub use trace::write_trace;
