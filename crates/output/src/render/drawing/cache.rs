//! Keeps the sprites that were drawn lately, within a budget of memory.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use super::request::{Request, Size};
use super::sprite::{Sprite, Texel};

const BUDGET_BYTES: usize = 24 << 20;
/// A sprite that goes unused for so many frames is dropped. Otherwise a long night would fill the whole budget.
const IDLE_FRAMES: u64 = 300;

#[derive(Default)]
pub struct SpriteCache {
    /// By the hash of the request.
    sprites: HashMap<u64, Kept>,
    now: Moment,
    bytes: usize,
}

struct Kept {
    sprite: Arc<Sprite>,
    used: Moment,
}

#[derive(Clone, Copy, Default)]
struct Moment {
    frame: u64,
    request: u64,
}

impl SpriteCache {
    pub fn sprite(&mut self, request: &Request) -> Arc<Sprite> {
        self.now.request += 1;
        let key = key(request);
        if let Some(kept) = self.sprites.get_mut(&key) {
            kept.used = self.now;
            return Arc::clone(&kept.sprite);
        }
        let sprite = Arc::new(request.draw());
        self.bytes += bytes(&sprite);
        while self.bytes > BUDGET_BYTES
            && let Some((&oldest, _)) = self.sprites.iter().min_by_key(|(_, kept)| kept.used.request)
        {
            self.bytes -= self.sprites.remove(&oldest).map_or(0, |kept| bytes(&kept.sprite));
        }
        self.sprites.insert(key, Kept { sprite: Arc::clone(&sprite), used: self.now });
        sprite
    }

    pub fn next_frame(&mut self) {
        self.now.frame += 1;
        let idle = self.sprites.extract_if(|_, kept| kept.used.frame + IDLE_FRAMES < self.now.frame);
        self.bytes -= idle.map(|(_, kept)| bytes(&kept.sprite)).sum::<usize>();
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
