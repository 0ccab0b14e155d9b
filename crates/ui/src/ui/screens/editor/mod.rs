//! The level editor's screen. `woodlands_edit::edit` makes the changes, and this shows them and takes the keys and the mouse.

mod commands;
mod draw_bars;
mod draw_map;
mod draw_panel;
mod forms;
mod gestures;
mod input;
mod menus;
mod opening;
mod panel;
mod run_command;
mod screen;
mod state;
mod test_game;
mod viewport;

pub use state::EditorScreen;
