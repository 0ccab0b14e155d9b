//! Turns the terminal's bytes into events, and events into the player's actions.

mod aiming;
mod auto_travel;
mod escape_sequence;
mod event;
mod interrupts;
mod parser;
mod reader;
mod steering;
mod text_input;
mod toggle_key;
mod trail_following;
mod trail_heading;
mod walking;
#[cfg(any(windows, test))]
mod windows_console;

pub use event::{ImageAnswer, KeyPhase, KeyStroke, UiEvent};
pub use interrupts::StopReason;
#[cfg(test)]
pub use parser::Parser;
#[cfg(unix)]
pub use reader::InputSource;
pub use reader::{InputReader, RawInput};
pub use steering::Steering;
pub use text_input::{TextInput, TextOutcome, graphemes};
#[cfg(any(windows, test))]
pub use windows_console::WindowsConsole;
