//! What server and client agree on: the kinds of things, the numbers, the ground, light and movement.

mod catalogue;
mod changes;
mod charm;
mod definition;
mod difficulty;
mod enemy;
mod figure;
mod knacks;
mod lantern;
mod model;
mod movement;
mod number;
mod outfit;
mod refuge;
mod step;
mod terrain;
mod traits;
mod tuning;

pub use charm::{BoonId, Charm, Effect, GroundItems, ItemId, Perk, Provenance, Slots};
pub use definition::{Headline, Letter, Page};
pub use difficulty::Difficulty;
pub(crate) use enemy::for_each_enemy;
pub use enemy::{EnemyKind, EnemyState};
pub use figure::{Bearing, Ink, Lock, Pose, Shows, SoundKind, Tell, Voice};
pub use knacks::Knacks;
pub use lantern::{Lantern, Lens};
pub use model::Model;
pub use movement::{Intent, slide};
pub use number::Dial;
pub use outfit::{LanternKind, Outfit};
pub use refuge::{Refuges, dive_target, share_refuges, way_to_refuge};
pub use step::{Body, Breath, Leap, Restraint, step_player};
pub use terrain::{Ground, Terrain, TerrainText};
pub use traits::Traits;
pub use tuning::{MIND_CONTROL_FROM, MIND_MOST, Tuning};
