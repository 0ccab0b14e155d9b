//! The components that more than one creature or system uses. A creature's own are in its file.

mod enemy;
mod flame;
mod held;
mod party_member;
mod player;
mod rule_state;
mod storage;

pub use enemy::*;
pub use flame::*;
pub use held::*;
pub use party_member::*;
pub use player::*;
pub use rule_state::*;
pub use storage::insert;
pub(super) use storage::{components, tags};
