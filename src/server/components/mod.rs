//! The components that more than one creature or system uses. A creature's own are in its file.

mod enemy;
mod fellow;
mod flame;
mod held;
mod player;
mod storage;
mod sway;

pub use enemy::*;
pub use fellow::*;
pub use flame::*;
pub use held::*;
pub use player::*;
pub use storage::give;
pub(super) use storage::{components, tags};
pub use sway::*;
