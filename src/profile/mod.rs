//! What belongs to the user: their folders, settings and keys.

mod folders;
mod keys;
mod settings;

pub use folders::{Folders, write_whole};
pub use keys::{Bindings, Control, Key, Preset};
pub use settings::Settings;
