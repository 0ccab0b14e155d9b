//! The systems that do not belong to one creature. `schedule` puts them in order.

mod burial;
mod burning;
mod charms;
mod clauses;
mod commands;
mod damage;
mod journey;
mod mauling;
mod movement;
mod observation;
pub mod party;
mod road;
mod scoring;
mod stance;
mod sync;
mod waking;
mod weathering;
mod weighing;

pub use burial::Bury;
pub use burning::{Burn, TellOfLights};
pub use charms::{Subdue, WearOff};
pub use clauses::{Recall, Uphold};
pub use commands::Obey;
pub use damage::DealDamage;
pub use journey::Travel;
pub use mauling::Maul;
pub use movement::MovePlayers;
pub use observation::Observe;
pub use road::{Muster, Vote};
pub use scoring::KeepScore;
pub use stance::TakeStance;
pub use sync::Replicate;
pub use waking::Wake;
pub use weathering::Weathering;
pub use weighing::Weigh;
