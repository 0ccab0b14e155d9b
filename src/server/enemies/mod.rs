//! One file for each creature, named as in the list of enemies.
//!
//! Each file has a type named after its kind, which is both a [`Species`] and the `System` that runs its behaviour.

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
