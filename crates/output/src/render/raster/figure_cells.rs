//! The cells that a figure covers, which text keeps out of.

use std::cell::RefCell;

use super::actors::Actor;
use crate::render::camera::Camera;
use crate::render::drawing::SpriteCache;
use crate::render::renderer::Cells;

thread_local! {
    /// The HUD asks without a renderer at hand. These sprites have one pixel to a column, so they are tiny.
    static SPRITES: RefCell<SpriteCache> = RefCell::default();
}

/// A block for each row of pixels, with a column to spare on each side, and one for the shadow.
pub fn of(actor: &Actor, camera: Camera) -> Vec<Cells> {
    let sprite = SPRITES.with_borrow_mut(|sprites| sprites.sprite(&actor.request(camera.scale)));
    let (x, y) = camera.cell(actor.at);
    let cells = |row: i32| {
        let first = sprite.row(row).iter().position(|texel| texel.cover > 0)? as i32;
        let last = sprite.row(row).iter().rposition(|texel| texel.cover > 0)? as i32;
        // Its feet may be in either half of their cell, or just below it.
        let down = sprite.top + row;
        Some((
            x + sprite.left + first - 1..=x + sprite.left + last + 1,
            y + down.div_euclid(2)..=y + (down + 2).div_euclid(2),
        ))
    };
    let shadow = (x - camera.scale / 2 - 2..=x + camera.scale / 2 + 2, y - 1..=y + 1);
    (0..sprite.height).filter_map(cells).chain([shadow]).collect()
}
