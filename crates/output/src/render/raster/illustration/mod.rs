//! Illustrations: the pictures that are seen from the side, for menus, close-ups and insets.
//!
//! `data/illustrations.ron` lists the layers of each. `painter` paints them, and `gallery` keeps the latest.

mod format;
mod gallery;
mod painter;
mod silhouettes;

pub use gallery::{Gallery, Order};
pub use painter::Subject;
