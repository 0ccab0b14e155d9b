//! How far the player has come, in the game and in a pack.

use woodlands_core::common::Content;
use woodlands_core::level::{Origin, Pack};

use super::Progress;

impl Progress {
    /// Whether the player has never met a creature, scored or escaped.
    pub fn is_new(&self) -> bool {
        *self == Self::default()
    }

    /// The index of the first level of a pack that the player has not escaped.
    pub fn first_unescaped(&self, pack: &Pack) -> Option<usize> {
        (0..pack.count()).find(|&index| best_time_key(pack, index).is_none_or(|key| self.best_time(&key).is_none()))
    }
}

/// `None` for a level with errors. A built-in level's key is its name, so it need not be read.
fn best_time_key(pack: &Pack, index: usize) -> Option<String> {
    match pack.origin(index) {
        origin @ Origin::BuiltIn(_) => Some(origin.key()),
        origin => Some(origin.key_of(&pack.level(index).ok()?.read(Content::built_in()).ok()?)),
    }
}
