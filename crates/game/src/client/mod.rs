//! One player's side of a connection.
//!
//! The `Replica` holds all that the host told. A [`View`] filters it to what the player may know,
//! and is all that the screen and the bots read. The [`Animator`] smooths a view for showing.
//!
//! `View` has the queries that all readers share. Those that one kind of reader needs are in a part of it:
//! `hearing()` for audio, `steering()` for bots and input, `party()`, `hud()` and `picture()`.

mod cue;
mod display_smoothing;
mod encounter_tracker;
mod enemy_sprites;
mod flower_struggle_state;
mod host_link;
mod journal;
mod lantern_state_sync;
mod mind_control;
mod modifier_events;
mod notice;
mod party_events;
mod player_memory;
mod predicted_view;
mod prediction;
mod prop_events;
mod replica;
mod sighting;
mod snare_prediction;
mod sprite_parts;
mod state;
mod unconfirmed_flowers;
mod view;
mod web_thread_events;

pub use cue::{Cue, CueSource, ModifierSound};
pub use display_smoothing::Animator;
pub use encounter_tracker::{EncounterResult, EncounterTracker};
pub use enemy_sprites::CreaturePose;
pub use journal::reading_time;
pub use predicted_view::PredictedView;
pub use sighting::{Sighting, Sound};
pub use sprite_parts::{SpriteMedium, SpritePart, SpriteStyle};
pub use state::Client;
pub use view::View;
pub use view::ground::TileLight;
pub use view::modifiers::{KnownShrine, ShrineRefusal};
pub use view::prompts::{Howl, Interaction};
pub use view::props::KnownProp;
pub use view::race::Split;
