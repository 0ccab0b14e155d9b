//! Draws shrines, the goal, fires, items and lamps in pixels.

use super::bitmap::Bitmap;
use super::light_colours::OIL;
use super::noise::white_noise;
use super::rgb::Rgb;
use super::sprite::Sprite;
use super::viewport::Viewport;
use crate::common::Ground;
use crate::grid::Ticks;
use crate::render::scene::Campfire;

const DUST: Rgb = Rgb(226, 206, 170);

pub fn draw(bitmap: &mut Bitmap, viewport: &Viewport) {
    let objects = &viewport.scene.objects;
    let ground = &viewport.scene.ground;
    draw_shrines(bitmap, viewport);
    draw_throw(bitmap, viewport);
    for tile in ground.area.tiles().filter(|&tile| ground.at(tile) == Some(Ground::Goal)) {
        sprite("goal", viewport).draw(bitmap, viewport.dot(tile.centre()));
    }
    for fire in &objects.campfires {
        draw_fire_ring(bitmap, fire, viewport);
        sprite("fire", viewport).draw(bitmap, viewport.dot(fire.tile.centre()));
        for (cols, rows) in [(-2, -1), (2, 1), (2, -1), (-2, 1), (0, -3), (0, 2)].into_iter().take(fire.resting) {
            sprite("resting", viewport).draw(bitmap, viewport.dot(fire.tile.offset(cols, rows).centre()));
        }
    }
    for item in &objects.items {
        let draw = if item.is_lit { Sprite::draw } else { Sprite::draw_faintly };
        draw(&sprite(item.name, viewport), bitmap, viewport.dot(item.at));
    }
    draw_flasks(bitmap, viewport);
    for lamp in &objects.lamps {
        sprite(if lamp.has_cone { "lamp" } else { "spark" }, viewport).draw(bitmap, viewport.dot(lamp.at));
    }
}

fn sprite(name: &str, viewport: &Viewport) -> Sprite {
    Sprite::named(name, Ticks(viewport.scene.beat(1)), viewport.palette, None).zoomed(viewport.zoom)
}

fn draw_shrines(bitmap: &mut Bitmap, viewport: &Viewport) {
    for shrine in &viewport.scene.objects.shrines {
        let dot = viewport.dot(shrine.at);
        if !shrine.is_spent {
            let hue = Rgb::from(viewport.palette.mind);
            bitmap.change_disc(dot, viewport.pixels(shrine.reach), |under, part| under.towards(hue, 0.34 - 0.2 * part));
        }
        sprite(if shrine.is_spent { "spent shrine" } else { "shrine" }, viewport).draw(bitmap, dot);
    }
}

/// Its arc fades from the thrower's end, while dust spreads where it fell.
fn draw_throw(bitmap: &mut Bitmap, viewport: &Viewport) {
    let Some(throw) = viewport.scene.objects.throw else { return };
    let from = viewport.dot(throw.from);
    let to = viewport.dot(throw.to);
    let progress = throw.progress.to_f64() as f32;
    for along in (1..10u8).map(|step| f32::from(step) / 10.0).filter(|&along| along > 2.0 * progress) {
        let between = |from: i32, to: i32| from + ((to - from) as f32 * along) as i32;
        let height = (6.0 * along * (1.0 - along) * viewport.scale as f32) as i32;
        bitmap
            .change_pixel((between(from.0, to.0), between(from.1, to.1) - height), |under| under.towards(DUST, along));
    }
    let ring = |under: Rgb, part: f32| if part > 0.7 { under.towards(DUST, 0.8 * (1.0 - progress)) } else { under };
    bitmap.change_disc(to, (0.6 + 1.6 * progress) * viewport.scale as f32, ring);
}

/// A ring of stones marks the edge of the safe zone, and embers rise from its middle.
fn draw_fire_ring(bitmap: &mut Bitmap, fire: &Campfire, viewport: &Viewport) {
    let (x, y) = viewport.dot(fire.tile.centre());
    let radius = viewport.pixels(fire.radius) - 0.5;
    for stone in 0..16u8 {
        let (down, across) = libm::sincosf(f32::from(stone) * std::f32::consts::TAU / 16.0);
        let dot = (x + (2.0 * radius * across).round() as i32, y + (radius * down).round() as i32);
        bitmap.change_pixel(dot, |under| under.blend(Rgb(214, 160, 120), 110));
    }
    for ember in 0..3 {
        let age = viewport.beat(8) + 3 * ember;
        let flight = age / 9;
        let risen = age % 9;
        let drift = (white_noise(flight, ember, 5) - 0.5) * (4 + 2 * risen) as f32 * viewport.zoom as f32;
        let heat = Rgb(255, 214, 110).towards(Rgb(200, 60, 24), risen as f32 / 8.0);
        bitmap.change((x + drift as i32, y - (4 + risen) * viewport.zoom), |_| heat);
    }
}

/// Each flask has a halo, which shows over trees and unknown ground too.
fn draw_flasks(bitmap: &mut Bitmap, viewport: &Viewport) {
    let flask = sprite("oil", viewport);
    let breath = [0.0, 0.06, 0.1, 0.06][viewport.beat(12) as usize % 4];
    for dot in viewport.scene.objects.flasks.iter().map(|&at| viewport.dot(at)) {
        let haze = |under: Rgb, part: f32| under.plus(OIL.times((0.42 + breath) * (1.0 - part).powi(2)));
        bitmap.change_disc(dot, 5.0 * viewport.zoom as f32 + viewport.scale as f32 / 2.0, haze);
        flask.draw(bitmap, dot);
    }
}
