//! The building blocks of systems' `SystemData`. Each borrows some storages and offers operations on them.

mod actor;
mod body;
mod debuffs;
mod effects;
mod enemy_life;
mod hearing;
mod if_due;
mod infighting;
mod inventory;
mod lazy;
mod members;
mod shop;
mod spawn;
mod world;

pub use actor::{Actor, Turns};
pub use body::Bodies;
pub use debuffs::{Countdown, DebuffRule, Debuffs};
pub use effects::{AwakeCreature, Effects, Surroundings};
pub use enemy_life::{Life, Lives};
pub use hearing::EnemyHearing;
pub use if_due::{IfDue, Skippable};
pub use infighting::Infighting;
pub use inventory::Inventory;
pub use lazy::{Lazy, LazyRead, LazyWrite};
pub use members::PartyAccess;
pub use spawn::EnemySpawner;
pub use world::{EnemyWorld, Prey};
