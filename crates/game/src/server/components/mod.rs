//! The components that more than one creature or system uses. A creature's own are in its file.

mod enemy;
mod flame;
mod held;
mod macros;
mod party_member;
mod player;
mod rule_state;

pub use enemy::*;
pub use flame::*;
pub use held::*;
pub use macros::insert;
pub(super) use macros::{components, tags};
pub use party_member::*;
pub use player::*;
pub use rule_state::*;
