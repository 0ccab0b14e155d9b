//! The common imports of systems and creatures.

pub use serde::Deserialize;
pub use specs::prelude::*;

pub use super::components::*;
pub use super::resources::*;
pub use super::schedule_builder::ScheduleBuilder;
pub use super::species::{AllSpecies, CreatureAttack, EffectOutcome, Hindrance, NewEnemy, Species};
pub use super::system_data::*;
pub(crate) use crate::common::{self, EnemyKind, EnemyState::*, Property, Stats, Tuning};
pub use crate::grid::{Point, PointIndex, Ratio, Speed, Studs, Ticks, Tile};
pub use crate::protocol::{NetworkId, Stance, SyncEvent};
