//! The pixel renderer, for terminals with true colour. `renderer.rs` has the order of the layers.

mod bitmap;
mod effects;
mod figures;
mod ground;
mod ground_cache;
mod landscape;
mod light_colours;
mod lightmap;
mod noise;
mod players;
mod renderer;
mod rgb;
mod scenery;
mod sense_tells;
mod shrines;
mod sprite;
mod stencil;
mod tells;
#[cfg(test)]
mod tests;
mod tile_mask;
mod viewport;
mod weather;

pub use bitmap::{Bitmap, QUADRANTS};
pub use landscape::Landscape;
pub use noise::{ramp, white_noise};
pub use renderer::PixelRenderer;
pub use rgb::Rgb;
pub use sprite::{CLOAK, Sprite, cloak};
pub use stencil::{PropKind, PropShape, Tone};
pub use viewport::Viewport;
