//! The raster renderer, which draws a scene at any resolution: as block cells, or as an image.
//!
//! `raster_renderer` has the order of the layers. `background` is the ground, the scenery and the air. `tells` and
//! `figures` go over it. Each dot also holds a claim, by which a figure knows where to turn translucent.

mod actors;
mod air;
mod background;
mod bitmap;
mod blocks;
mod close_up;
mod coarse_grid;
mod figure;
mod figure_cells;
mod figure_effects;
mod figures;
mod ground;
mod ground_cache;
mod ground_texture;
mod icons;
mod illustration;
mod insets;
mod lightmap;
mod lights;
mod menu_art;
mod menu_canvas;
mod noise;
mod output;
mod particles;
mod projection;
mod raster_renderer;
mod region_style;
mod resampling;
mod resolution;
mod rgb;
mod route_map;
mod scenery;
mod scenery_buffer;
mod scenery_sprite;
mod sense_tells;
mod strike_tells;
mod stroke;
mod tell_area;
mod tells;
#[cfg(test)]
mod tests;
mod tile_field;
mod trees;
mod undergrowth;
mod viewport;

pub use bitmap::Bitmap;
pub use blocks::QUADRANTS;
pub use noise::ramp;
pub(super) use output::{PixelOutput, close_up_cells};
pub use raster_renderer::RasterRenderer;
pub use resolution::Resolution;
pub use rgb::Rgb;
