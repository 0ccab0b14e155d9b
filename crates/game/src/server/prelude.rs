//! The common imports of systems and creatures.

pub use serde::Deserialize;
pub use specs::prelude::*;
pub(crate) use woodlands_core::common::{self, EnemyKind, EnemyState::*, Property, Stats, Tuning};
pub use woodlands_core::grid::{Point, PointIndex, Ratio, Speed, Studs, Ticks, Tile};

pub use super::components::*;
pub use super::resources::*;
pub use super::schedule_builder::ScheduleBuilder;
pub use super::species::{AllSpecies, CreatureAttack, EffectOutcome, Hindrance, NewEnemy, Species};
pub use super::system_data::*;
pub use crate::protocol::{NetworkId, Stance, SyncEvent};
