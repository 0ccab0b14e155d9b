//! The content that a level can use without defining it.

use woodlands_core::common::{Tuning, Variant};

/// What a level may name besides what its own text has: the game's, its pack's and the `--tuning` file's.
#[derive(Clone, Copy)]
pub struct AvailableContent<'a> {
    pub tuning: &'a Tuning,
    pub variants: &'a [Variant],
}
