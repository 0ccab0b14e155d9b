//! A [`View`](crate::View) as cells. Knows no terminal.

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
