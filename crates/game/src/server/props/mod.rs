//! A level's props and switches. `RunLevelRules` and `Interact` only make requests, and all changes happen here.

mod apply_requests;
mod braziers;
mod damp_braziers;
mod gates;
mod named_enemies;
mod news;
mod questions;
mod sensors;
mod visibility;
mod work_props;

pub use named_enemies::note_despawns;
pub use questions::frozen_question;
pub use visibility::Sight;
pub use work_props::{WorkProps, begin_leg, restore};
