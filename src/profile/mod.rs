//! What belongs to the user: their folders, settings, keys and progress.

mod folders;
mod keys;
mod progress;
mod settings;
mod store;

pub use folders::Folders;
pub use keys::{Bindings, Control, Key, Preset};
pub use progress::{Progress, Score};
pub use settings::Settings;
use store::{read_or_default, write_ron};
