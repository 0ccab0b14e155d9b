//! A level's props and switches. `RunLevelRules` and `Interact` only make requests, and all changes happen here.

mod braziers;
mod gates;
mod kindling;
mod named_enemies;
mod news;
mod questions;
mod requests;
mod sensors;
mod sight;
mod work_props;

pub use named_enemies::note_despawns;
pub use questions::frozen_question;
pub use sight::Sight;
pub use work_props::{WorkProps, begin_leg, restore};
