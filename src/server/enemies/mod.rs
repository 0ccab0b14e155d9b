//! One file for each creature, named as in the list of enemies.
//!
//! Each file has a type named after its kind, which is both a [`Species`] and the `System` that runs its behaviour.
//! A component of its own that changes during play must also be listed in `extra_state`, so that it is saved.

pub use echo::Footprints;
pub use fetch::MirroredPosition;
pub use giggling_bush::GiftsFrom;
pub use listener::LastHeard;
pub use lost_quirkymal::DownedUntil;
pub use owl::SwoopTarget;
pub use path_monster::SweepClocks;
pub use tenant::HomeLog;
pub use watcher::CreptDistance;
pub use weaver::ThreadTouch;

use super::enemy_turns::EnemyTurns;
use super::species::{AllSpecies, Species};
use crate::common::{EnemyKind, Tuning, for_each_enemy};

macro_rules! enemies {
    ($($kind:ident $file:ident $about:literal)*) => {
        $(mod $file;)*

        /// Each creature, with its numbers.
        pub struct Enemies { $($file: $file::$kind),* }

        impl Enemies {
            pub fn new(tuning: &Tuning) -> Self {
                Self { $($file: Species::new(tuning)),* }
            }

            pub fn species(&self) -> AllSpecies {
                AllSpecies(vec![$(Box::new(self.$file.clone())),*])
            }

            pub fn turns(self) -> EnemyTurns {
                EnemyTurns(vec![$((EnemyKind::$kind, Box::new(self.$file))),*])
            }
        }
    };
}
for_each_enemy!(enemies);
