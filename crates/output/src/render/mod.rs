//! Draws a game into a buffer of cells. It does no terminal I/O.
//!
//! `scene` decides what may be shown of a [`View`](woodlands_game::client::View). `raster` or `glyphs` draws that scene, `hud` adds
//! the text, and `game_frame` runs these steps in order.

mod arrows;
mod bar;
mod camera;
pub mod canvas;
pub mod drawing;
mod fir_tree;
mod game_frame;
pub mod glyphs;
mod half_blocks;
mod hash;
mod hud;
mod image_layer;
mod leg_transition;
mod map_canvas;
pub mod menu_pictures;
pub mod player_name;
pub mod raster;
mod renderer;
mod renderer_choice;
pub mod route_map;
pub mod scene;
mod sketch_frame;
pub mod theme;
mod weather_style;
pub mod wrapping;

pub use arrows::arrow_between;
pub use bar::bar;
pub use camera::Camera;
pub use fir_tree::Fir;
pub use game_frame::{GameFrame, PagePanel};
pub use half_blocks::paint;
pub use hash::position_hash;
pub use hud::log::{all as logged_messages, death};
pub use hud::page::{Page, PageKind, PageLayout, Scroll};
pub use hud::race::standings;
pub use hud::route_messages::departure_countdown;
pub use image_layer::{ImageLayer, SEE_THROUGH};
pub use leg_transition::LegTransition;
pub use renderer::FrameCost;
pub use renderer_choice::renderer_for;
pub use scene::player_colour;
pub use sketch_frame::draw_sketch;
