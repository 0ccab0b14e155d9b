//! Keeps the illustrations that were painted last, since one takes far longer than a frame.

use std::sync::LazyLock;

use woodlands_core::common::embedded_files;

use super::format::Illustrations;
use super::painter::{Painter, Subject};
use crate::render::drawing::{Colours, SpriteCache};
use crate::render::raster::bitmap::Bitmap;

static ILLUSTRATIONS: LazyLock<Illustrations> = LazyLock::new(|| embedded_files::ILLUSTRATIONS.parse());

/// Enough for the title, a page's backdrop, and a picture on that page.
const KEPT: usize = 3;

#[derive(Clone, Copy, PartialEq)]
pub struct Order {
    pub name: &'static str,
    pub subject: Option<Subject>,
    pub colours: Colours,
    /// In square pixels.
    pub size: (i32, i32),
}

impl Order {
    /// The same shape, no higher than this.
    pub fn at_most(self, most: i32) -> Self {
        let (width, height) = self.size;
        Self { size: if height > most { ((width * most / height).max(1), most) } else { self.size }, ..self }
    }
}

#[derive(Default)]
pub struct IllustrationCache {
    /// The latest is last.
    kept: Vec<(Order, Bitmap)>,
}

impl IllustrationCache {
    pub fn get(&mut self, order: Order, sprites: &mut SpriteCache) -> &Bitmap {
        let found = self.kept.iter().position(|(kept, _)| *kept == order).map(|at| self.kept.remove(at).1);
        let Order { name, subject, colours, size: (width, height) } = order;
        let mut painter = Painter { illustrations: &ILLUSTRATIONS, sprites, subject, colours };
        let bitmap = found.unwrap_or_else(|| painter.paint(name, width, height));
        self.kept.retain(|(kept, _)| kept.name != name);
        self.kept.drain(..self.kept.len().saturating_sub(KEPT - 1));
        self.kept.push((order, bitmap));
        &self.kept[self.kept.len() - 1].1
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn every_illustration_can_be_painted_in_any_shape() {
        let mut illustration_cache = IllustrationCache::default();
        let sprites = &mut SpriteCache::default();
        for name in ILLUSTRATIONS.keys() {
            let order = |size| Order { name, subject: None, colours: Colours::USUAL, size };
            for size in [(1, 1), (2, 30), (90, 2)] {
                assert_eq!(illustration_cache.get(order(size), sprites).colours().count() as i32, size.0 * size.1);
            }
            let shades: BTreeSet<_> = illustration_cache.get(order((48, 28)), sprites).colours().collect();
            assert!(shades.len() > 20, "{name} has {} colours", shades.len());
        }
        assert_eq!(illustration_cache.kept.len(), KEPT);
    }
}
