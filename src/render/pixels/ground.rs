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

pub fn draw(bitmap: &mut Bitmap, soil: &GroundCache, lights: &Lightmap, port: &Viewport) {
    let mut known = TileMask::new(bitmap, port.tiles, port.scale, |tile| port.is_known(tile));
    let mist = soil.landscape(port.view.at().tile()).mist;
    let mists: [Rgb; MIST_LEVELS] = std::array::from_fn(|depth| Rgb::NIGHT.plus(mist.times(depth as f32 / 5.0)));
    let corner = bitmap.corner;
    let width = bitmap.width.max(1) as usize;
    let drift = port.beat(36);
    for ((dots, lights), y) in bitmap.dots.chunks_exact_mut(width).zip(lights.dots.chunks_exact(width)).zip(corner.1..)
    {
        let bank = &MIST[(y as usize % MIST_SIDE) * MIST_SIDE..][..MIST_SIDE];
        let grains = soil.row_from((corner.0, y)).zip(known.row_values(y, 0));
        for (((dot, &light), (grain, known)), x) in dots.iter_mut().zip(lights).zip(grains).zip(corner.0..) {
            let unknown = mists[usize::from(bank[((x >> 1) - drift) as usize % MIST_SIDE])];
            *dot = if known <= FULL / 4 {
                unknown
            } else {
                let seen = if light[0] == 0 { grain.remembered } else { grain.colour.lit(light, grain.remembered) };
                if known >= FULL * 3 / 4 { seen } else { unknown.blend(seen, 2 * known - FULL / 2) }
            };
        }
    }
    draw_footprints(bitmap, port);
    draw_glints(bitmap, port);
}

/// Footprints lead on along the middle of the trail, so that nobody has to guess at a fork.
fn draw_footprints(bitmap: &mut Bitmap, port: &Viewport) {
    let view = &port.view;
    let on_trail = |&tile: &Tile| port.shows(tile, Ground::Trail);
    for tile in view.footprints().take(port.tiles.width as usize).filter(on_trail) {
        let (x, y) = port.dot(tile.centre());
        let foot = (tile.col + tile.row) & 1;
        let is_lit = port.light(tile) >= TileLight::Glow;
        for across in 0..port.zoom() {
            bitmap.change_pixel((x + 2 * across, y - foot), |it| it.times(if is_lit { 0.7 } else { 1.3 }));
        }
    }
}

fn draw_glints(bitmap: &mut Bitmap, port: &Viewport) {
    let is_water = |tile: Tile| port.shows(tile, Ground::Water);
    for tile in port.tiles.tiles().filter(|&tile| is_water(tile)) {
        // Each tile has its own phase, so that few change at once.
        let moment = (port.beat(6) + (white_noise(tile.col, tile.row, 12) * 8.0) as i32) / 8;
        if white_noise(tile.col, tile.row, moment as u32) > 0.78 && is_water(tile.offset(1, 0)) {
            let (x, y) = port.dot(tile.centre());
            for along in 0..(port.scale + 1) / 2 {
                bitmap.change_pixel((x + 2 * along, y), |it| it.times(1.35).plus(Rgb(14, 18, 22)));
            }
        }
    }
}
