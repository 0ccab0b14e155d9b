//! Draws a [`View`](crate::View) into a buffer of cells. It does no terminal I/O.

pub mod atlas;
mod bar;
mod camera;
pub mod canvas;
mod feeling;
mod party;
pub mod pixels;
mod scatter;
pub mod scene;
mod sky;
pub mod theme;
mod thread;
pub mod vignettes;

pub use bar::bar;
pub use camera::Camera;
pub use party::colour_of;
pub use scatter::scatter;
