//! File system helpers: atomic writes, locks, file identity and folder listings.

mod draft;
mod identity;
mod listing;
mod lock;

pub use draft::Draft;
pub use identity::Identity;
pub use listing::files_in;
pub use lock::{is_in_use, open_alone, take_turn};
