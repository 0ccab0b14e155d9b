//! The counters, one file for each kind of enemy.

use woodlands_core::common::{EnemyKind, for_each_enemy};

use super::counter::Counter;
use crate::client::Sighting;

macro_rules! counters {
    ($($kind:ident $file:ident $about:literal)*) => {
        $(pub mod $file;)*

        static COUNTERS: &[Counter] = &[$($file::COUNTER),*];
    };
}
for_each_enemy!(counters);

pub fn all_except(ignored: Option<EnemyKind>) -> impl Iterator<Item = &'static Counter> {
    EnemyKind::ALL.iter().filter(move |&&kind| Some(kind) != ignored).map(|&kind| &COUNTERS[kind as usize])
}

pub fn of(sighting: &Sighting) -> &'static Counter {
    &COUNTERS[sighting.kind() as usize]
}
