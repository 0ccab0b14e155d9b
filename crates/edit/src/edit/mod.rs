//! Edits a level file, with no terminal. `ui/screens/editor` shows it.
//!
//! The author's text is the truth. It is held as a [`Syntax`] tree with all its comments and layout, and each edit
//! changes as little of it as it can. A [`LegLayout`] is one leg of it, read for the map. An [`OpenLevel`] ties the
//! text to its file, and has it checked in the background.

mod available_content;
mod brushes;
mod checking;
pub mod chunks;
mod document;
pub mod form;
mod leg_layout;
mod level_file;
mod name_references;
mod open_level;
pub mod painting;
mod playtest;
mod recovery;
mod schema;
mod serde_introspection;
mod syntax;
mod syntax_edits;
mod syntax_parser;
#[cfg(test)]
mod tests;
pub mod things;
pub mod value_prompts;
mod worker;

pub use available_content::AvailableContent;
pub use brushes::{Brush, BrushGroup, Mark, glyph_name, palette};
pub use checking::{Problem, line_span};
pub use document::Version;
pub use leg_layout::{LegLayout, Thing, clamped, leg_path, relative, spanning, split_at_leg};
pub use open_level::{News, OpenLevel};
pub use playtest::{BotRun, game_from};
pub use schema::Slot;
pub use syntax::Syntax;
