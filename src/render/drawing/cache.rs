//! Keeps the sprites that were drawn lately, within a budget of memory.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use super::request::{Request, Size};
use super::sprite::{Sprite, Texel};

const BUDGET_BYTES: usize = 24 << 20;

#[derive(Default)]
pub struct SpriteCache {
    /// Each sprite and when it was last asked for, by the hash of its request.
    sprites: HashMap<u64, (Arc<Sprite>, u64)>,
    requests: u64,
    bytes: usize,
}

impl SpriteCache {
    pub fn sprite(&mut self, request: &Request) -> Arc<Sprite> {
        self.requests += 1;
        let key = key(request);
        if let Some((sprite, used)) = self.sprites.get_mut(&key) {
            *used = self.requests;
            return Arc::clone(sprite);
        }
        let sprite = Arc::new(request.draw());
        self.bytes += bytes(&sprite);
        while self.bytes > BUDGET_BYTES
            && let Some((&oldest, _)) = self.sprites.iter().min_by_key(|(_, (_, used))| *used)
        {
            self.bytes -= self.sprites.remove(&oldest).map_or(0, |(sprite, _)| bytes(&sprite));
        }
        self.sprites.insert(key, (Arc::clone(&sprite), self.requests));
        sprite
    }
}

fn bytes(sprite: &Sprite) -> usize {
    size_of::<Sprite>() + sprite.texels.len() * size_of::<Texel>()
}

/// Requests that give the same sprite have the same key.
fn key(request: &Request) -> u64 {
    let size = match request.size {
        Size::Scale(scale) => (scale.to_bits(), 0, 0),
        Size::Fitted { width, height } => (0, width, height),
        Size::CloseUp { width, height } => (1, width, height),
    };
    let from = if request.blend < 1.0 { request.from } else { "" };
    let pose = (request.pose, request.timing().frame(request.seconds), from, request.blend_step());
    let mut hasher = DefaultHasher::new();
    (std::ptr::from_ref(request.drawing), size, pose, request.variant, request.mirrored, request.colours)
        .hash(&mut hasher);
    hasher.finish()
}
