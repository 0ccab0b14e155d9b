//! The counters, one file for each line of the list of enemies.

use super::counter::Counter;
use crate::client::Sighting;
use crate::rules::for_each_enemy;

macro_rules! counters {
    ($($kind:ident $file:ident $about:literal)*) => {
        $(pub mod $file;)*

        static COUNTERS: &[Counter] = &[$($file::COUNTER),*];
    };
}
for_each_enemy!(counters);

pub fn to(sighting: &Sighting) -> &'static Counter {
    &COUNTERS[sighting.kind() as usize]
}
