//! File system helpers: atomic writes, locks, file identity and folder listings.

mod atomic_file;
mod file_id;
mod listing;
mod lock;
mod part_file;

pub use atomic_file::AtomicFile;
pub use file_id::{FileId, resolve_links};
pub use listing::files_in;
pub use lock::{is_in_use, open_exclusive, wait_for_lock};
pub use part_file::{PartFile, discard_part_files_and};
