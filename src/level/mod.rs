//! Levels: reading, checking, path nodes, and the ones that are built in.

mod built_in;
mod checked;
mod footing;
pub mod glyph;
mod habitat;
mod key_name;
mod layout;
mod limits;
mod lint;
#[cfg(test)]
mod mangled;
mod map;
mod origin;
mod placement;
mod plan;
mod road;
mod sketch;
#[cfg(test)]
mod tests;
mod trail;
mod validate;
mod weather;
mod write;

pub use built_in::{BuiltIn, Series};
pub use checked::Level;
pub use key_name::KeyName;
pub use layout::Layout;
pub use limits::MOST_LEGS;
pub use map::{Locale, Map, Region};
pub use origin::Origin;
pub use placement::Placement;
pub use plan::{Chunk, Enemy, Item, Leg, Look, Plan, Prize, Shrine, Side, Sign, Sweep};
pub use road::{LegPlan, MOST_WAYS};
pub use trail::Trail;
pub use weather::{CLIMATE, Phase, Spell, Weather};
