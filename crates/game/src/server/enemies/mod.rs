//! One file for each creature, named as in the list of enemies.
//!
//! Each file has a type named after its kind, which is both a [`Species`] and the `System` that runs its behaviour.
//! A component of its own that changes during play must also be listed in `extra_state`, so that it is saved.

pub use echo::Footprints;
pub use fetch::MirroredPosition;
pub use giggling_bush::GiftsFrom;
pub use lamplighter::{DrawnTo, Stare};
pub use listener::LastHeard;
pub use lost_quirkymal::DownedUntil;
pub use owl::SwoopTarget;
pub use path_monster::SweepClocks;
pub use tenant::HomeLog;
pub use watcher::CreptDistance;
pub use weaver::ThreadTouch;
use woodlands_core::common::{EnemyKind, Tuning, Variant, for_each_enemy};

use super::enemy_turns::{AnySystem, EnemyTurns};
use super::species::{AllSpecies, Species};

macro_rules! enemies {
    ($($kind:ident $file:ident $about:literal)*) => {
        $(mod $file;)*

        /// Each creature with its numbers, and the numbers of each of the level's variants.
        pub struct Enemies {
            $($file: $file::$kind,)*
            variants: Vec<(EnemyKind, Tuning)>,
        }

        impl Enemies {
            pub fn new(tuning: &Tuning, variants: &[Variant]) -> Self {
                let variants = variants.iter().map(|it| (it.kind, tuning.for_variant(&it.numbers))).collect();
                Self { $($file: Species::new(tuning),)* variants }
            }

            pub fn species(&self) -> AllSpecies {
                let by_kind: &[fn(&Tuning) -> Box<dyn Species>] = &[$(|tuning| Box::new($file::$kind::new(tuning))),*];
                let variants = self.variants.iter().map(|(kind, tuning)| by_kind[*kind as usize](tuning)).collect();
                AllSpecies { kinds: vec![$(Box::new(self.$file.clone())),*], variants }
            }

            pub fn turns(self) -> EnemyTurns {
                let by_kind: &[fn(&Tuning) -> AnySystem] = &[$(|tuning| Box::new($file::$kind::new(tuning))),*];
                let of_variant = |(kind, tuning): &(EnemyKind, Tuning)| (*kind, by_kind[*kind as usize](tuning));
                let variants = self.variants.iter().map(of_variant).collect();
                EnemyTurns { kinds: vec![$((EnemyKind::$kind, Box::new(self.$file))),*], variants }
            }
        }
    };
}
for_each_enemy!(enemies);
