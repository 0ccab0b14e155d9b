//! The glyph renderer, which works on any terminal. `glyph_renderer.rs` has the order of the layers.

mod close_up;
mod escape_picture;
mod figure_styles;
mod figures;
mod forest_backdrop;
mod glyph_renderer;
mod ground;
mod insets;
mod lantern_preview;
mod lighting;
mod menu_art;
mod objects;
mod props;
mod rivals;
mod route_map;
mod screen_effects;
mod sense_tells;
mod tell_style;
mod tells;
mod tileset;
mod weather;

pub use figure_styles::ghost_style;
pub use figure_styles::highlight_style;
pub(super) use glyph_renderer::GlyphOutput;
pub use props::prop_glyphs;
pub use tileset::Tileset;
