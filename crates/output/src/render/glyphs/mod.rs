//! The glyph renderer, which works on any terminal. `output.rs` has the order of the layers.

mod close_up;
mod effects;
mod escape_picture;
mod figures;
mod forest_backdrop;
mod ground;
mod lantern_preview;
mod lighting;
mod menu_art;
mod objects;
mod output;
mod props;
mod rivals;
mod route_map;
mod sense_tells;
mod styles;
mod tell_style;
mod tells;
mod tileset;
mod underlays;
mod weather;

pub(super) use output::GlyphOutput;
pub use props::prop_glyphs;
pub use styles::ghost_style;
pub use styles::highlight_style;
pub use tileset::Tileset;
