//! Illustrations: the pictures that are seen from the side, for menus, close-ups and insets.
//!
//! `data/illustrations.ron` lists the layers of each. `painter` paints them, and `illustration_cache` keeps the latest.

mod format;
mod illustration_cache;
mod painter;
mod silhouettes;

pub use illustration_cache::{IllustrationCache, Order};
pub use painter::Subject;
