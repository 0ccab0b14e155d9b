//! Draws the weather in pixels: litter on the ground, particles, fog and moonlight.

use super::bitmap::{Bitmap, distance};
use super::effects;
use super::lightmap::Lightmap;
use super::noise::{ramp, value_noise, white_noise};
use super::region_style::RegionStyle;
use super::rgb::Rgb;
use super::viewport::Viewport;
use crate::level::{Weather, WeatherPhase};

const FOG: Rgb = Rgb(74, 84, 100);
const SILVER: Rgb = Rgb(196, 222, 255);

/// On the ground, under all that stands there.
pub fn draw_litter(bitmap: &mut Bitmap, lights: &Lightmap, viewport: &Viewport) {
    for litter in &viewport.scene.weather.litter {
        let tile = litter.tile;
        let (x, y) = viewport.dot(tile.centre());
        let colour = Rgb::from(litter.shade);
        let stray = |salt| ((white_noise(tile.col, tile.row, salt) - 0.5) * viewport.scale as f32).floor() as i32;
        let dot = (x + 2 * stray(42), y + stray(43));
        let Some(light) = bitmap.index(dot).map(|index| lights.dots[index]) else { continue };
        // Each tile has its own phase, so that few change at once.
        let is_bright = ((viewport.beat(6) + (white_noise(tile.col, tile.row, 44) * 16.0) as i32) / 8) & 1 == 0;
        match (litter.glows, is_bright) {
            (true, true) => bitmap.change_pixel(dot, |_| colour),
            (true, false) => bitmap.change_pixel(dot, |under| under.towards(colour, 0.55)),
            (false, _) => bitmap.change_pixel(dot, |under| under.towards(colour.lit(light, under), 0.7)),
        }
    }
}

/// Over the scenery, and under all that the player must see.
pub fn draw_atmosphere(bitmap: &mut Bitmap, landscape: &RegionStyle, lights: &Lightmap, viewport: &Viewport) {
    match viewport.scene.weather.kind {
        Some(Weather::Fog) => draw_fog(bitmap, viewport),
        Some(Weather::Moon) => draw_moonlight(bitmap, viewport),
        _ => {}
    }
    // Each particle costs bytes even while the player stands still, so the weather's replace the region's.
    let driven = viewport.scene.weather.particles.filter(|_| viewport.scene.weather.kind != Some(Weather::Fog));
    effects::draw_particles(bitmap, &driven.unwrap_or(landscape.air), landscape, lights, viewport);
}

/// Fog lies in banks and is thin near the player. It has few levels, so that its drift changes few cells.
fn draw_fog(bitmap: &mut Bitmap, viewport: &Viewport) {
    let corner = bitmap.corner;
    let width = bitmap.width.max(1) as usize;
    let drift = viewport.beat(30);
    let clear = viewport.pixels(viewport.scene.weather.fog_reach);
    for (row, y) in bitmap.dots.chunks_exact_mut(width).zip(corner.1..) {
        for (pixel, x) in row.chunks_mut(2).zip((corner.0..).step_by(2)) {
            let bank = value_noise(((x >> 1) - drift, y), (9 * viewport.scale, 3 * viewport.scale), 45);
            let depth =
                (0.25 + 0.75 * ramp(0.3 * clear, 1.2 * clear, distance(viewport.player, (x, y)))) * (0.3 + bank);
            let share = (depth * 4.0) as i32 * 27;
            for dot in pixel {
                *dot = dot.blend(FOG, share);
            }
        }
    }
}

/// Turns everything silver while the moon is out, and less so while clouds are passing.
fn draw_moonlight(bitmap: &mut Bitmap, viewport: &Viewport) {
    let share = match viewport.scene.weather.phase {
        Some(WeatherPhase::Full) => 210,
        Some(WeatherPhase::Going) => 120,
        Some(WeatherPhase::Coming) => 70,
        _ => return,
    };
    for dot in &mut bitmap.dots {
        let dimness = 1.0 - f32::from(dot.1.max(dot.2)) / 255.0;
        *dot = dot.blend(dot.moonlit(SILVER).times(1.0 + 1.1 * dimness * dimness), share);
    }
}
