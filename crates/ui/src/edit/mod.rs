//! Edits a level file, with no terminal. `ui/screens/editor` shows it.
//!
//! The author's text is the truth. It is held as a [`Syntax`] tree with all its comments and layout, and each edit
//! changes as little of it as it can. A [`Board`] is one leg of it, read for the map. A [`Project`] ties the text to
//! its file, and has it checked in the background.

mod board;
mod brushes;
mod checking;
pub mod chunks;
mod document;
pub mod form;
mod known;
mod level_file;
mod names;
pub mod painting;
mod playtest;
mod probe;
mod project;
pub mod questions;
mod recovery;
mod schema;
mod syntax;
mod syntax_edits;
mod syntax_parser;
#[cfg(test)]
mod tests;
pub mod things;
mod worker;

pub use board::{Board, Thing, clamped, leg_path, relative, spanning, split_at_leg};
pub use brushes::{Brush, BrushGroup, Mark, glyph_name, palette};
pub use checking::{Problem, line_span};
pub use document::Version;
pub use known::Known;
pub use playtest::{BotRun, game_from};
pub use project::{News, Project};
pub use schema::Slot;
pub use syntax::Syntax;
