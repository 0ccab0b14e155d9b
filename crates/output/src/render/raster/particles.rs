//! Draws what drifts through the air: rain, snow, sparks, spores and fireflies.

use woodlands_core::level::Weather;

use super::bitmap::Bitmap;
use super::lightmap::Lightmap;
use super::noise::Scatter;
use super::projection::{Place, floor};
use super::rgb::Light;
use super::stroke::Stroke;
use super::viewport::Viewport;
use crate::render::weather_style::Particles;

/// The pattern repeats after this many tiles.
const REPEAT: f32 = 64.0;
/// An image's specks are much smaller than a block, so it has this many times as many.
const IMAGE_DENSITY: f32 = 4.0;
const MOONLIGHT: Light = Light(0.26, 0.34, 0.48);

/// Each speck costs bytes even while the player stands still, so the weather's replace the region's.
pub fn draw(bitmap: &mut Bitmap, regional: Particles, map: &Lightmap, viewport: &Viewport) {
    let weather = &viewport.scene.weather;
    let air = weather.particles.filter(|_| weather.kind != Some(Weather::Fog)).unwrap_or(regional);
    let is_blocks = viewport.is_blocks();
    let own = Light::from(air.colour);
    let drift = Place(air.drift.0, air.drift.1);
    let time = viewport.time();
    let density = if is_blocks { 1.0 } else { IMAGE_DENSITY } * air.specks as f32 / 1000.0;
    let area = viewport.scene.ground.area;
    for speck in 0..(density * REPEAT * REPEAT) as i32 {
        let mut scatter = Scatter::new(speck, 0, 30);
        let nearness = scatter.between(0.6, 1.4);
        let start = scatter.offset(REPEAT, REPEAT) + drift * (nearness * time) - viewport.noise_origin;
        let first = Place(wrapped(start.0), wrapped(start.1));
        if first.1 > area.height as f32 {
            continue;
        }
        for copy in 0..((area.width as f32 - first.0) / REPEAT + 1.0) as i32 {
            let sway = if air.streak > 0 { 0.0 } else { libm::sinf(0.8 * time + speck as f32) };
            let at = first + Place(copy as f32 * REPEAT + 0.5 * sway, 0.0);
            let colour = own * (map.light_at(at) + if air.glows { Light::grey(0.6) } else { MOONLIGHT });
            if air.streak > 0 {
                let tail = at - drift.unit() * (0.3 * nearness * air.streak as f32);
                bitmap.stroke(
                    Stroke::new(at, tail, 0.022 * nearness, 0.004),
                    colour,
                    if is_blocks { 0.4 } else { 0.75 },
                );
            } else if air.glows && !is_blocks {
                let pulse = sway.abs();
                bitmap.halo(at, 0.3 * nearness, colour * (0.3 * pulse));
                bitmap.speck(at, 0.03 * nearness, colour * 1.5, pulse);
            } else {
                bitmap.stroke(Stroke::spot(at, 0.032 * nearness * nearness), colour, 0.75);
            }
        }
    }
}

/// `f32::rem_euclid` is a call into the C library, and thousands of specks would each make two.
fn wrapped(position: f32) -> f32 {
    position - REPEAT * floor(position / REPEAT) as f32
}
