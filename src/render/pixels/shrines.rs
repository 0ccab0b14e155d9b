//! Draws shrines and thrown items in pixels.

use super::bitmap::Bitmap;
use super::rgb::Rgb;
use super::sprite::Sprite;
use super::viewport::Viewport;
use crate::grid::Ticks;

const DUST: Rgb = Rgb(226, 206, 170);

pub fn draw(bitmap: &mut Bitmap, port: &Viewport) {
    for shrine in port.view.shrines().filter(|it| port.tiles.contains(it.tile)) {
        let dot = port.dot(shrine.tile.centre());
        let hue = Rgb::from(port.palette.mind);
        let name = if shrine.is_spent { "spent shrine" } else { "shrine" };
        if !shrine.is_spent {
            let reach = port.pixels(port.view.tuning().player.reach);
            bitmap.change_disc(dot, reach, |under, part| under.towards(hue, 0.34 - 0.2 * part));
        }
        Sprite::named(name, Ticks(port.beat(1) as u32), port.palette, None).zoomed(port.zoom()).draw(bitmap, dot);
    }
    draw_throw(bitmap, port);
}

/// Its arc fades from the thrower's end, while dust spreads where it fell.
fn draw_throw(bitmap: &mut Bitmap, port: &Viewport) {
    let Some((from, to, gone)) = port.view.recent_throw() else { return };
    let from = port.dot(from);
    let to = port.dot(to);
    let gone = gone.to_f64() as f32;
    for along in (1..10u8).map(|step| f32::from(step) / 10.0).filter(|&along| along > 2.0 * gone) {
        let between = |from: i32, to: i32| from + ((to - from) as f32 * along) as i32;
        let height = (6.0 * along * (1.0 - along) * port.scale as f32) as i32;
        bitmap
            .change_pixel((between(from.0, to.0), between(from.1, to.1) - height), |under| under.towards(DUST, along));
    }
    let ring = |under: Rgb, part: f32| if part > 0.7 { under.towards(DUST, 0.8 * (1.0 - gone)) } else { under };
    bitmap.change_disc(to, (0.6 + 1.6 * gone) * port.scale as f32, ring);
}
