//! Turns the drawings of `data/drawings/` into sprites of any size. `docs/drawings.md` describes their format.
//!
//! For a [`Request`], `skeleton` poses the joints, `flatten` lays the parts out, `field` measures each shape and
//! `painting` paints it. The result is a [`Sprite`], which a renderer lights.

mod cache;
mod drawing_lookup;
mod field;
mod flatten;
mod format;
mod geometry;
mod ink;
mod library;
mod notation;
mod painting;
mod random_and_noise;
mod request;
mod skeleton;
mod sprite;
#[cfg(test)]
mod tests;

pub use cache::SpriteCache;
pub use format::Drawing;
pub use ink::Colours;
pub use request::{Request, Size};
pub use sprite::{Light, Sprite, Texel, triple};
