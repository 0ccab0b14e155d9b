//! The pixel renderer, for terminals with true colour. `layers.rs` has the order of the layers.

mod bitmap;
mod creatures;
mod effects;
mod ground;
mod ground_cache;
mod light_colours;
mod lightmap;
mod menu_art;
mod noise;
mod objects;
mod output;
mod players;
mod prop_shapes;
mod raster_renderer;
mod region_style;
mod resolution;
mod rgb;
mod route_map;
mod scenery;
mod sense_tells;
mod sprite;
mod tells;
#[cfg(test)]
mod tests;
mod tile_mask;
mod viewport;
mod weather;

pub use bitmap::{Bitmap, QUADRANTS};
pub use noise::{ramp, white_noise};
pub(super) use output::PixelOutput;
pub use prop_shapes::{PropKind, PropShape, Tone};
pub use raster_renderer::RasterRenderer;
pub use region_style::RegionStyle;
pub use resolution::Resolution;
pub use rgb::Rgb;
pub use sprite::{CLOAK, Sprite, cloak};
