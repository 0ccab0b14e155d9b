//! One player's side of a connection.
//!
//! The [`Replica`] holds all that the host told. A [`View`] filters it to what the player may know,
//! and is all that the screen and the bots read. The [`Animator`] smooths a view for showing.
//!
//! `View` has the queries that all readers share. Those that one kind of reader needs are in a part of it:
//! `hearing()` for audio, `steering()` for bots and input, `party()`, `hud()` and `picture()`.

mod animator;
mod cue;
mod encounter_tracker;
mod enemy_sprites;
mod flower_drag;
mod host_link;
mod last_seen;
mod light_events;
mod mind_control;
mod modifier_events;
mod notice;
mod party_events;
mod predicted_view;
mod prediction;
mod replica;
mod root_snare;
mod sighting;
mod sprite_parts;
mod state;
mod unconfirmed_flowers;
mod view;
mod web_thread_events;

pub use animator::Animator;
pub use cue::{Cue, CueSource, ModifierSound};
pub use encounter_tracker::{EncounterResult, EncounterTracker};
pub use enemy_sprites::CreaturePose;
pub use predicted_view::PredictedView;
pub use sighting::{Sighting, Sound};
pub use sprite_parts::{SpriteMedium, SpritePart, SpriteStyle};
pub use state::Client;
pub use view::View;
pub use view::ground::TileLight;
pub use view::modifiers::{KnownShrine, ShrineRefusal};
pub use view::prompts::{Howl, Interaction};
