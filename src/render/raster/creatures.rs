//! Draws creatures and ghosts in pixels.

use super::bitmap::{Bitmap, Dot};
use super::light_colours::LANTERN;
use super::noise::white_noise;
use super::rgb::Rgb;
use super::sprite::Sprite;
use super::viewport::Viewport;
use crate::client::SpriteMedium;
use crate::grid::Ticks;
use crate::render::scene::CreatureFigure;

/// Draws either the dangerous creatures, or the ghosts and harmless ones, which must not cover a tell or a log.
pub fn draw(bitmap: &mut Bitmap, viewport: &Viewport, dangerous: bool) {
    for creature in viewport.scene.creatures.iter().filter(|it| it.is_dangerous == dangerous) {
        let dot = viewport.dot(creature.pose.at);
        let sprite = sprite(creature, viewport);
        if !creature.is_seen {
            sprite.draw_faintly(bitmap, dot);
            continue;
        }
        if creature.is_pulling {
            draw_vine(bitmap, dot, viewport);
        }
        if creature.has_vine {
            draw_petals(bitmap, creature.pose.time, dot, &sprite, viewport);
        }
        sprite.draw(bitmap, dot);
        if creature.is_locked {
            draw_lock(bitmap, dot, viewport);
        }
    }
}

pub fn sprite(creature: &CreatureFigure, viewport: &Viewport) -> Sprite {
    Sprite::new(creature.parts(SpriteMedium::Pixels), viewport.palette, None)
        .facing(creature.faces_west)
        .zoomed(viewport.zoom)
}

fn draw_vine(bitmap: &mut Bitmap, from: Dot, viewport: &Viewport) {
    let across = viewport.player.0 - from.0;
    let down = viewport.player.1 - from.1;
    let steps = (across.abs() / 2).max(down.abs()).min(8 * viewport.scale);
    for step in 0..steps {
        let green = if step % 2 == 0 { Rgb(110, 206, 84) } else { Rgb(40, 118, 56) };
        bitmap.change_pixel((from.0 + across * step / steps, from.1 + down * step / steps), |_| green);
    }
}

/// Petals fly for the first half second of a lunge.
fn draw_petals(bitmap: &mut Bitmap, time: Ticks, (x, y): Dot, sprite: &Sprite, viewport: &Viewport) {
    let age = time.0 as f32 / 15.0;
    let Some((_, colour)) = sprite.pixels().next().filter(|_| age < 1.0 && viewport.scene.flicker) else { return };
    for petal in 0..12 {
        let (down, across) = libm::sincosf(petal as f32 * 0.52 + white_noise(petal, 0, 1));
        let flown = (2.0 + 2.5 * white_noise(petal, 1, 1)) * age.sqrt() * viewport.scale as f32 + 2.0;
        bitmap.change_pixel((x + (2.0 * flown * across) as i32, y + (flown * down) as i32), |_| colour);
    }
}

/// A bracket at each corner.
fn draw_lock(bitmap: &mut Bitmap, (x, y): Dot, viewport: &Viewport) {
    let reach = 3 * viewport.zoom + 1;
    for (across, down) in [(-1, -1), (1, -1), (-1, 1), (1, 1)] {
        for (wide, high) in [(reach, reach), (reach - 1, reach), (reach, reach - 1)] {
            bitmap.change_pixel((x + 2 * across * wide, y + down * high - 1), |_| LANTERN);
        }
    }
}
