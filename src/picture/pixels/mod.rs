//! The pixel renderer, for terminals with true colour. `renderer.rs` has the order of the layers.

mod air;
mod bitmap;
mod charms;
mod easel;
mod field;
mod figures;
mod flame;
mod ground;
mod heed;
mod landscape;
mod light;
mod noise;
mod players;
mod rgb;
mod scenery;
mod soil;
mod sprite;
mod stencil;
mod tells;
#[cfg(test)]
mod tests;
mod viewport;
mod weather;

pub use bitmap::{Bitmap, QUADRANTS};
pub use easel::Easel;
pub use landscape::Landscape;
pub use noise::{ramp, whim};
pub use rgb::Rgb;
pub use sprite::{CLOAK, Sprite, cloak};
pub use stencil::{Cut, Outline, Tone};
pub use viewport::Viewport;
