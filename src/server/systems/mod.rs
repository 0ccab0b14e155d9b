//! The systems that do not belong to one creature. `schedule` puts them in order.

mod active_items;
mod apply_weather;
mod collect_trap_weights;
mod commands;
mod creature_contact;
mod damage;
mod despawn;
mod leg_exit;
mod location_triggers;
mod movement;
mod observation;
mod oil_and_lights;
pub mod party;
mod run_rules;
mod scoring;
mod stance_and_dread;
mod sync_clients;
mod wake_enemies;

pub use active_items::{AffectCreatures, ExpireItems};
pub use apply_weather::ApplyWeather;
pub use collect_trap_weights::CollectWeights;
pub use commands::ApplyCommands;
pub use creature_contact::StrikeTouchedCreatures;
pub use damage::DealDamage;
pub use despawn::Despawn;
pub use leg_exit::{CountVotes, ExitLeg};
pub use location_triggers::ReachPlaces;
pub use movement::MovePlayers;
pub use observation::UpdateObservers;
pub use oil_and_lights::{BurnOil, SyncLights};
pub use run_rules::{RecordRuleEvents, RunRules};
pub use scoring::KeepScore;
pub use stance_and_dread::UpdateStanceAndDread;
pub use sync_clients::SyncClients;
pub use wake_enemies::WakeEnemies;
