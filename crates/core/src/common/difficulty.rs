//! The difficulties. `data/difficulties.ron` and `data/night/road.ron` say what each changes.

use serde::{Deserialize, Serialize};

/// How hard the game is. It changes what a generated level holds, and the numbers that are not fixed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
#[warn(missing_docs)]
pub enum Difficulty {
    /// Fewer enemies, and more time to answer them.
    Gentle,
    /// The game as it is meant to be.
    #[default]
    Normal,
    /// More enemies, that hurt more.
    Cruel,
}

#[doc(hidden)]
impl Difficulty {
    pub const ALL: [Self; 3] = [Self::Gentle, Self::Normal, Self::Cruel];

    pub fn name(self) -> &'static str {
        ["gentle", "normal", "cruel"][self as usize]
    }
}
