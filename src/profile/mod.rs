//! What belongs to the user: their folders, settings, keys and progress.

mod bindings;
mod control;
mod earned;
mod folders;
mod key;
mod lore;
mod preset;
mod progress;
#[cfg(test)]
mod samples;
mod settings;
mod store;

pub use bindings::Bindings;
pub use control::Control;
pub use earned::{Deed, Earned, NightWalked, Reward};
pub use folders::Folders;
pub use key::Key;
pub use lore::{Acquaintance, Insight, Lore};
pub use preset::Preset;
pub use progress::{Progress, Score};
pub use settings::{Picture, Settings};
