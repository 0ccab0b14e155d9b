//! From the terminal's events to the player's actions.

mod aiming;
mod event;
mod steering;
mod walking;

pub use event::{Phase, Stroke, UiEvent};
pub use steering::Steering;
