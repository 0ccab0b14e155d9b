//! Pieces that several screens share.

mod campfire_picture;
mod chat_log;
mod fir_tree;
mod forest_backdrop;
mod half_blocks;
mod menu;
mod panels;
mod selection;
mod text_field;

pub use campfire_picture::{campfire, fire_and_figures};
pub use chat_log::chat_log;
pub use fir_tree::Fir;
pub use forest_backdrop::forest_backdrop;
pub use half_blocks::paint;
pub use menu::{Menu, Row, scroll_bar};
pub use panels::{dialog, heading, page, paragraphs, toast};
pub use selection::{highlight, numbered, step_of};
pub use text_field::text_field;
