//! Turns the terminal's bytes into events, and events into the player's actions.

mod aiming;
#[cfg(any(windows, test))]
mod console;
mod event;
mod following;
mod latch;
mod listener;
mod parser;
mod sentry;
mod sequence;
mod steering;
mod stint;
mod tack;
mod walking;

#[cfg(any(windows, test))]
pub use console::Console;
pub use event::{KeyPhase, Stroke, UiEvent};
pub use listener::{Heard, KeyReader};
#[cfg(test)]
pub use parser::Parser;
pub use sentry::Halt;
pub use steering::Steering;
