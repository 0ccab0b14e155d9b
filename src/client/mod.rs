//! One player's side of a connection.
//!
//! The [`Replica`] holds all that the host told. A [`View`] filters it to what the player may know,
//! and is all that the screen and the bots read. The [`Animator`] smooths a view for showing.

mod animator;
mod brushes;
mod company;
mod conversation;
mod cue;
mod enemy;
mod flower_drag;
mod foresight;
mod lights;
mod memory;
mod mind_control;
mod notice;
mod prediction;
mod replica;
mod root_snare;
mod sighting;
mod sprite;
mod state;
mod threads;
mod tokens;
mod unsettled;
mod view;

pub use animator::Animator;
pub use brushes::{Brushes, Experience};
pub use cue::{Chime, Cue, Subject};
pub use foresight::Foresight;
pub use sighting::{Sighting, Sound};
pub use sprite::{Manner, Medium, Part};
pub use state::Client;
pub use view::View;
pub use view::calls::{Howl, Interaction};
pub use view::charms::{Altar, Refusal};
pub use view::ground::Light;
