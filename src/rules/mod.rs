//! What server and client agree on: the kinds of things, the numbers, the ground, light and movement.

mod charm;
mod difficulty;
mod enemy;
mod lantern;
mod movement;
mod refuge;
mod step;
mod terrain;
mod traits;
mod tuning;

pub use charm::{BoonId, Charm, Effect, GroundItems, ItemId, Perk, Pockets};
pub use difficulty::Difficulty;
pub(crate) use enemy::for_each_enemy;
pub use enemy::{EnemyKind, EnemyState, Model};
pub use lantern::Lantern;
pub use movement::{Intent, slide};
pub use refuge::{dive_target, way_to_refuge};
pub use step::{Body, Breath, Leap, Restraint, step_player};
pub use terrain::{Ground, Terrain, TerrainText};
pub use traits::Traits;
pub use tuning::Tuning;
