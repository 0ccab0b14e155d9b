//! Turns the drawings of `data/drawings/` into sprites of any size. `docs/drawings.md` describes their format.
//!
//! For a [`Request`], `skeleton` poses the joints, `shapes` lays the parts out, `field` measures each shape and
//! `painting` paints it. The result is a [`Sprite`], which a renderer lights.

mod cache;
mod catalogue;
mod field;
mod format;
mod geometry;
mod grain;
mod ink;
mod library;
mod notation;
mod painting;
mod request;
mod shapes;
mod skeleton;
mod sprite;
#[cfg(test)]
mod tests;

pub use cache::SpriteCache;
pub use format::Drawing;
pub use ink::Colours;
pub use request::{Request, Size};
pub use sprite::{Light, Sprite, Texel, triple};
