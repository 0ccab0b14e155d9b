//! Files as the system has them: which is which, who is writing one, and replacing one whole.

mod draft;
mod identity;
mod listing;
mod lock;

pub use draft::Draft;
pub use identity::Identity;
pub use listing::files_in;
pub use lock::{is_in_use, open_alone, take_turn};
