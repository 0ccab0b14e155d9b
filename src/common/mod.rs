//! What the server and the client share: enemy kinds, tuning, items and boons, terrain, light and movement.

mod content;
mod creature_sight;
pub mod data;
mod difficulty;
mod effect;
mod enemy;
mod enemy_appearance;
mod enemy_definition;
mod enemy_property;
mod game_options;
mod hiding_places;
mod lantern;
mod loadout;
mod modifier;
mod modifier_rule;
mod movement;
mod noise;
mod player_stats;
mod player_step;
mod region;
mod set_piece;
mod shutter;
mod sprite_model;
mod terrain;
mod tuning;
mod tuning_overrides;
mod tuning_schema;
mod tuning_value;

pub use content::Content;
pub use creature_sight::CreatureSight;
pub use difficulty::Difficulty;
pub use effect::{Effect, Perk};
pub(crate) use enemy::for_each_enemy;
pub use enemy::{EnemyKind, EnemyState};
pub use enemy_appearance::{
    Alarm, Ink, LockPriority, Pose, ShowWhen, SoundKind, StateInfo, StateVoice, Tell, ThreadState,
};
pub use enemy_definition::{BestiaryEntry, Headline, LevelGlyph, is_howl};
pub use enemy_property::Property;
pub use game_options::{GameOptions, Scoring};
pub use hiding_places::{HidingPathCache, assign_hiding_places, dive_target, path_to_hiding_place};
pub use lantern::{Lantern, Lens};
pub use loadout::{LanternKind, Loadout};
pub use modifier::{BoonId, DropPool, GroundItems, ItemId, Modifier, ModifierId, Slots};
pub use modifier_rule::{Condition, Funds, Rule};
pub use movement::{Intent, slide};
pub use noise::Footstep;
pub use player_stats::Stats;
pub use player_step::{Body, Breath, JumpState, Restraint, step_player};
pub use region::{Look, Region, SceneryMix, Weather};
pub use set_piece::{PieceGroup, Prize, SetPiece};
pub use shutter::Shutter;
pub use sprite_model::Model;
pub use terrain::{Ground, Terrain, TerrainText};
pub use tuning::{MIND_CONTROL_FROM, MIND_MAX_LEVEL, Tuning};
pub use tuning_value::TuningKey;
