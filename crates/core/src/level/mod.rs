//! Levels: reading, checking, path nodes, and the ones that are built in.

mod built_in;
mod client_map;
mod content_check;
mod editor_preview;
mod enemy_placement_check;
mod enemy_positions;
mod file_format;
#[cfg(test)]
mod fuzz_tests;
pub mod glyph;
mod key_placeholders;
mod layout;
mod legs;
mod level_files;
mod level_or_pack;
mod level_source;
mod limits;
mod lint;
mod load;
mod origin;
mod own_content;
mod pack;
mod pack_folder;
#[cfg(test)]
mod pack_tests;
mod prop;
mod prop_check;
mod rasterize;
mod rule_check;
#[cfg(test)]
mod rule_tests;
mod switch_names;
#[cfg(test)]
mod tests;
mod trail_nodes;
mod trail_under_letters;
mod validate;
mod weather;
mod write;

pub use built_in::BuiltIn;
pub use client_map::{ChunkArea, ChunkInfo, Map};
pub use editor_preview::Sketch;
pub use enemy_positions::Placement;
pub use file_format::{Chunk, Enemy, Item, Leg, Plan, Shrine, Sign, Sweep};
pub use key_placeholders::KeyName;
pub use layout::Layout;
pub use legs::{LegPlan, MAX_WAYS};
pub use level_files::levels_in;
pub use level_or_pack::Playable;
pub use level_source::LevelSource;
pub use limits::MAX_LEGS;
pub use load::Level;
pub use origin::Origin;
pub use own_content::SharedContent;
pub use pack::Pack;
pub use prop::{Prop, PropKind};
pub use trail_nodes::Trail;
pub use weather::{WEATHER_NUMBERS, WeatherCycle, WeatherPhase};

pub use crate::common::{Look, Prize, Side, Weather};
