//! The building blocks of systems' `SystemData`. Each borrows some storages and offers operations on them.

mod debuffs;
mod enemy_actor;
mod enemy_status;
mod enemy_world;
mod hearing;
mod infighting;
mod inventory;
mod item_effects;
mod lazy;
mod offer_filter;
mod party_membership;
mod player_body;
mod shop;
mod skip_idle_ticks;
mod spawn;

pub use debuffs::{Countdown, DebuffRule, Debuffs};
pub use enemy_actor::{Actor, Turns};
pub use enemy_status::{EnemyStatus, EnemyStatuses};
pub use enemy_world::{EnemyWorld, Prey};
pub use hearing::{CreatureNoises, EnemyHearing};
pub use infighting::Infighting;
pub use inventory::Inventory;
pub use item_effects::{AwakeCreature, Effects, Surroundings};
pub use lazy::{Lazy, LazyRead, LazyWrite};
pub use party_membership::PartyAccess;
pub use player_body::Bodies;
pub use skip_idle_ticks::{IfDue, Skippable};
pub use spawn::EnemySpawner;
