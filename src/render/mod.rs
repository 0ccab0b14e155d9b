//! Draws a [`View`](crate::View) into a buffer of cells. It does no terminal I/O.

mod bar;
mod camera;
pub mod canvas;
mod hash;
pub mod menu_art;
mod party;
pub mod pixels;
pub mod player_name;
pub mod route_map;
pub mod scene;
mod screen_effects;
mod spider_thread;
pub mod theme;
mod weather_style;

pub use bar::bar;
pub use camera::Camera;
pub use hash::position_hash;
pub use party::player_colour;
