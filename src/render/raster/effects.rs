//! Effects over the whole picture: particles, red edges and the vignette.

use super::bitmap::{Bitmap, distance};
use super::lightmap::Lightmap;
use super::noise::{ramp, value_noise, white_noise};
use super::region_style::RegionStyle;
use super::rgb::Rgb;
use super::viewport::Viewport;
use crate::grid::Direction;
use crate::render::scene::MIN_VIGNETTE_RADIUS;
use crate::render::weather_style::Particles;

/// The pattern of particles repeats after this many tiles.
const PARTICLE_REPEAT: i32 = 64;

pub fn draw_particles(
    bitmap: &mut Bitmap,
    air: &Particles,
    landscape: &RegionStyle,
    lights: &Lightmap,
    viewport: &Viewport,
) {
    let own = Rgb::from(air.colour);
    let wide = 2 * PARTICLE_REPEAT * viewport.scale;
    let high = PARTICLE_REPEAT * viewport.scale;
    let is_level = air.drift.0.abs() > air.drift.1.abs();
    let seconds = (viewport.beat(6) % 100_000) as f32 / 5.0;
    for speck in 0..(air.specks as i32 * PARTICLE_REPEAT * PARTICLE_REPEAT / 1000) {
        let pace = (0.6 + 0.8 * white_noise(speck, 0, 30)) * seconds * viewport.scale as f32;
        let sway = libm::sinf(seconds * 0.8 + speck as f32) * if air.streak > 0 { 0.0 } else { viewport.scale as f32 };
        let x = (white_noise(speck, 1, 30) * wide as f32 + 2.0 * air.drift.0 * pace + sway) as i32;
        let y = (white_noise(speck, 2, 30) * high as f32 + air.drift.1 * pace) as i32;
        let first = (x - bitmap.corner.0).rem_euclid(wide);
        let y = bitmap.corner.1 + (y - bitmap.corner.1).rem_euclid(high);
        for x in (first..bitmap.width).step_by(wide as usize).map(|x| x + bitmap.corner.0).collect::<Vec<_>>() {
            let Some(index) = bitmap.index((x, y)) else { continue };
            let unlit = if air.glows { own.times(0.5) } else { own.moonlit(landscape.moon).times(0.6) };
            let colour = own.lit(lights.dots[index], unlit);
            for tail in 0..=air.streak {
                let blend = |under: Rgb| under.blend(colour, 200 / (1 + tail));
                if is_level && air.streak > 0 {
                    bitmap.change_pixel((x + 2 * tail, y), blend);
                } else {
                    bitmap.change((x + tail / 2, y - tail), blend);
                }
            }
        }
    }
}

pub fn draw_screen_effects(bitmap: &mut Bitmap, viewport: &Viewport) {
    if let Some(strength) = viewport.scene.effects.vignette {
        draw_vignette(bitmap, strength as f32, viewport);
    }
    for &(side, depth) in &viewport.scene.effects.red_edges {
        draw_edge_glow(bitmap, side, (2 * depth * viewport.scale) as f32, viewport);
    }
}

/// A ragged glow, `depth` pixels deep, along a side or a corner.
fn draw_edge_glow(bitmap: &mut Bitmap, side: Direction, depth: f32, viewport: &Viewport) {
    let (across, down) = side.offset();
    let hue = Rgb::from(viewport.palette.danger).blend(Rgb::WHITE, -90).times(0.6);
    let beat = viewport.beat(6) as u32;
    let from_edge = |way: i32, at: i32, length: i32| [at, i32::MAX / 4, length - 1 - at][(way + 1) as usize];
    let width = bitmap.width;
    let height = bitmap.height;
    for (row, y) in bitmap.dots.chunks_exact_mut(width.max(1) as usize).zip(0..) {
        for (dot, x) in row.iter_mut().zip(0..) {
            let (inset, along) = if across == 0 {
                (2 * from_edge(down, y, height), x / 2)
            } else {
                (from_edge(across, x, width) / 2, y)
            };
            if (inset as f32) < depth {
                let reach = depth * (0.6 + 0.4 * value_noise((along, 0), (2 * viewport.scale, 1), beat));
                *dot = dot.plus(hue.times((ramp(reach, 0.0, inset as f32).powi(2) * 6.0).round() / 6.0));
            }
        }
    }
}

/// Darkness, with eyes in it, closes in on the player as the Mindcontroller's level rises.
fn draw_vignette(bitmap: &mut Bitmap, strength: f32, viewport: &Viewport) {
    let mind = Rgb::from(viewport.palette.mind);
    let corner = bitmap.corner;
    let width = bitmap.width.max(1) as usize;
    let widest = distance((0, 0), (bitmap.width, bitmap.height)) / 2.0;
    let min_radius = viewport.pixels(MIN_VIGNETTE_RADIUS);
    let rim = 3.0 * viewport.scale as f32;
    let radius = min_radius + (widest - min_radius).max(0.0) * (1.0 - strength).powi(2);
    let dark = mind.times(0.05).plus(Rgb::NIGHT);
    let beat = viewport.beat(6);
    for (row, y) in bitmap.dots.chunks_exact_mut(width).zip(corner.1..) {
        for (pixel, x) in row.chunks_exact_mut(2).zip((corner.0..).step_by(2)) {
            let beyond = (distance(viewport.player, (x, y)) - radius) / rim;
            if beyond > 1.3 {
                let is_an_eye =
                    |x: i32| white_noise(x >> 1, y, beat as u32 / 4) < 0.008 / (viewport.scale * viewport.scale) as f32;
                pixel.fill(if is_an_eye(x) || is_an_eye(x - 4) { mind.times(0.5) } else { dark });
            } else if beyond > -0.3 {
                let deep =
                    beyond + 0.6 * (value_noise((x / 2 + beat, y), (viewport.scale + 1, viewport.scale + 1), 6) - 0.5);
                let step = (deep * 4.0).clamp(0.0, 4.0).floor() / 4.0;
                for dot in pixel {
                    *dot = dot.towards(mind.times(0.42).towards(dark, step), (1.6 * step).min(1.0));
                }
            }
        }
    }
}
