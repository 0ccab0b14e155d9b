//! The common imports of systems and creatures.

pub use serde::{Deserialize, Serialize};
pub use specs::prelude::*;

pub use super::access::*;
pub use super::chain::Chain;
pub use super::components::*;
pub use super::own_state::Kept;
pub use super::resources::*;
pub use super::species::{AllSpecies, Blow, Hindrance, Newborn, Species, Subdual};
pub use crate::grid::{Point, Ratio, Speed, Studs, Ticks, Tile};
pub use crate::protocol::{NetworkId, Stance, SyncEvent};
pub(crate) use crate::rules::{self, EnemyKind, EnemyState::*, Knacks, Traits, Tuning};
