//! The systems that do not belong to one creature. `schedule` puts them in order.

mod apply_weather;
mod burn_oil;
mod collect_weights;
mod commands;
mod creature_contact;
mod damage;
mod despawn;
mod journey;
mod leg_exit;
mod modifiers;
mod movement;
mod observation;
pub mod party;
mod run_rules;
mod scoring;
mod stance;
mod sync_clients;
mod wake_enemies;

pub use apply_weather::ApplyWeather;
pub use burn_oil::{BurnOil, SyncLights};
pub use collect_weights::CollectWeights;
pub use commands::ApplyCommands;
pub use creature_contact::StrikeTouchedCreatures;
pub use damage::DealDamage;
pub use despawn::Despawn;
pub use journey::UpdateJourneys;
pub use leg_exit::{CountVotes, ExitLeg};
pub use modifiers::{AffectCreatures, ExpireItems};
pub use movement::MovePlayers;
pub use observation::UpdateObservers;
pub use run_rules::{RecordRuleEvents, RunRules};
pub use scoring::KeepScore;
pub use stance::UpdateStanceAndDread;
pub use sync_clients::SyncClients;
pub use wake_enemies::WakeEnemies;
