//! Draws the ground in pixels: unknown under mist, remembered, or lit.

use std::sync::LazyLock;

use super::bitmap::Bitmap;
use super::ground_cache::GroundCache;
use super::lightmap::Lightmap;
use super::noise::{bilinear, ramp, white_noise};
use super::rgb::Rgb;
use super::tile_mask::{FULL, TileMask};
use super::viewport::Viewport;
use crate::client::TileLight;
use crate::common::Ground;
use crate::grid::Tile;

/// The side of the mist's pattern in pixels, after which it repeats.
const MIST_SIDE: usize = 128;
/// Few levels, so that drifting mist changes few cells.
const MIST_LEVELS: usize = 4;

static MIST: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let bank = |at: usize, (wide, high): (usize, usize), salt| {
        let x = at % MIST_SIDE;
        let y = at / MIST_SIDE;
        let corner = |across, down| {
            white_noise(
                ((x / wide) as i32 + across) % (MIST_SIDE / wide) as i32,
                ((y / high) as i32 + down) % (MIST_SIDE / high) as i32,
                salt,
            )
        };
        bilinear((x % wide) as f32 / wide as f32, (y % high) as f32 / high as f32, corner)
    };
    let depth =
        |at| ramp(0.4, 0.85, 0.7 * bank(at, (32, 8), 8) + 0.3 * bank(at, (8, 4), 9)) * (MIST_LEVELS as f32 - 0.01);
    (0..MIST_SIDE * MIST_SIDE).map(|at| depth(at) as u8).collect()
});

pub fn draw(bitmap: &mut Bitmap, ground_cache: &GroundCache, lights: &Lightmap, viewport: &Viewport) {
    let mut known =
        TileMask::new(bitmap, viewport.scene.ground.area, viewport.scale, |tile| viewport.scene.ground.is_known(tile));
    let mist = ground_cache.landscape(viewport.scene.viewpoint.tile()).mist;
    let mists: [Rgb; MIST_LEVELS] = std::array::from_fn(|depth| Rgb::NIGHT.plus(mist.times(depth as f32 / 5.0)));
    let corner = bitmap.corner;
    let width = bitmap.width.max(1) as usize;
    let drift = viewport.beat(36);
    for ((dots, lights), y) in bitmap.dots.chunks_exact_mut(width).zip(lights.dots.chunks_exact(width)).zip(corner.1..)
    {
        let bank = &MIST[(y as usize % MIST_SIDE) * MIST_SIDE..][..MIST_SIDE];
        let cached_row = ground_cache.row_from((corner.0, y)).zip(known.row_values(y, 0));
        for (((dot, &light), (cached, known)), x) in dots.iter_mut().zip(lights).zip(cached_row).zip(corner.0..) {
            let unknown = mists[usize::from(bank[((x >> 1) - drift) as usize % MIST_SIDE])];
            *dot = if known <= FULL / 4 {
                unknown
            } else {
                let seen = if light[0] == 0 { cached.remembered } else { cached.colour.lit(light, cached.remembered) };
                if known >= FULL * 3 / 4 { seen } else { unknown.blend(seen, 2 * known - FULL / 2) }
            };
        }
    }
    draw_footprints(bitmap, viewport);
    draw_glints(bitmap, viewport);
}

fn draw_footprints(bitmap: &mut Bitmap, viewport: &Viewport) {
    for &tile in &viewport.scene.ground.footprints {
        let (x, y) = viewport.dot(tile.centre());
        let foot = (tile.col + tile.row) & 1;
        let is_lit = viewport.scene.ground.light(tile) >= TileLight::Glow;
        for across in 0..viewport.zoom {
            bitmap.change_pixel((x + 2 * across, y - foot), |it| it.times(if is_lit { 0.7 } else { 1.3 }));
        }
    }
}

fn draw_glints(bitmap: &mut Bitmap, viewport: &Viewport) {
    let is_water = |tile: Tile| viewport.scene.ground.at(tile) == Some(Ground::Water);
    for tile in viewport.scene.ground.area.tiles().filter(|&tile| is_water(tile)) {
        // Each tile has its own phase, so that few change at once.
        let moment = (viewport.beat(6) + (white_noise(tile.col, tile.row, 12) * 8.0) as i32) / 8;
        if white_noise(tile.col, tile.row, moment as u32) > 0.78 && is_water(tile.offset(1, 0)) {
            let (x, y) = viewport.dot(tile.centre());
            for along in 0..(viewport.scale + 1) / 2 {
                bitmap.change_pixel((x + 2 * along, y), |it| it.times(1.35).plus(Rgb(14, 18, 22)));
            }
        }
    }
}
