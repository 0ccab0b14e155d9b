//! A cache of the bare ground's colours, in white light and in moonlight. The ground never changes, so each tile
//! is painted once, into a buffer that wraps around as the camera moves.

use std::sync::Arc;

use super::bitmap::Dot;
use super::noise::{bilinear, ramp, value_noise, white_noise};
use super::region_style::RegionStyle;
use super::rgb::Rgb;
use crate::common::{Ground, Terrain};
use crate::grid::{Rect, Tile};
use crate::level::Map;

/// Remembered ground is never darker than this, so that it is never taken for the unknown.
const MIN_REMEMBERED: Rgb = Rgb(10, 14, 26);

#[derive(Clone, Copy, Default)]
pub struct GroundDot {
    pub colour: Rgb,
    pub remembered: Rgb,
}

#[derive(Default)]
pub struct GroundCache {
    /// The chunk that the player was last in.
    pub chunk: usize,
    map: Option<Arc<Map>>,
    scale: i32,
    /// In tiles.
    size: (i32, i32),
    tiles: Vec<Option<(Tile, &'static RegionStyle)>>,
    dots: Vec<GroundDot>,
}

impl GroundCache {
    /// Paints the tiles of `shown` that are not cached yet. `chunk` is any chunk close to them.
    pub fn prepare(&mut self, map: &Arc<Map>, shown: Rect, scale: i32, mut chunk: usize) {
        let size = (shown.width as i32, shown.height as i32);
        if (scale, size) != (self.scale, self.size) || !self.map.as_ref().is_some_and(|own| Arc::ptr_eq(own, map)) {
            let grains = vec![GroundDot::default(); shown.area() * (2 * scale * scale) as usize];
            *self =
                Self { chunk, map: Some(Arc::clone(map)), scale, size, tiles: vec![None; shown.area()], dots: grains };
        }
        self.chunk = chunk;
        for tile in shown.tiles() {
            let slot = self.slot(tile);
            if self.tiles[slot].is_none_or(|(kept, _)| kept != tile) {
                let landscape = RegionStyle::at(map, tile, &mut chunk);
                self.tiles[slot] = Some((tile, landscape));
                self.paint(&map.terrain, tile, landscape);
            }
        }
    }

    fn slot(&self, tile: Tile) -> usize {
        (tile.row.rem_euclid(self.size.1) * self.size.0 + tile.col.rem_euclid(self.size.0)) as usize
    }

    /// The landscape of a tile that `prepare` has covered.
    pub fn landscape(&self, tile: Tile) -> &'static RegionStyle {
        self.tiles[self.slot(tile)].map_or_else(|| RegionStyle::of(crate::level::Look::default()), |(_, it)| it)
    }

    /// The cached dots from this one eastwards.
    pub fn row_from(&self, (x, y): Dot) -> impl Iterator<Item = &GroundDot> {
        let width = 2 * self.scale * self.size.0;
        let row = &self.dots[(y.rem_euclid(self.scale * self.size.1) * width) as usize..][..width as usize];
        let (west, east) = row.split_at(x.rem_euclid(width) as usize);
        east.iter().chain(west)
    }

    fn paint(&mut self, terrain: &Terrain, tile: Tile, landscape: &RegionStyle) {
        let scale = self.scale;
        let width = 2 * self.scale * self.size.0;
        let around: [Ground; 9] =
            std::array::from_fn(|at| terrain.ground(tile.offset(at as i32 % 3 - 1, at as i32 / 3 - 1)));
        for (across, down) in (0..scale).flat_map(|down| (0..2 * scale).map(move |across| (across, down))) {
            let dot = (tile.col * 2 * scale + across, tile.row * scale + down);
            let within = ((across as f32 + 0.5) / (2 * scale) as f32, (down as f32 + 0.5) / scale as f32);
            let index = dot.1.rem_euclid(scale * self.size.1) * width + dot.0.rem_euclid(width);
            self.dots[index as usize] = GroundSample { dot, within, around: &around, scale }.shade(landscape);
        }
    }
}

/// One dot of a tile, with the ground round it.
struct GroundSample<'a> {
    dot: Dot,
    /// Its place in the tile, from 0 to 1 each way.
    within: (f32, f32),
    around: &'a [Ground; 9],
    scale: i32,
}

impl GroundSample<'_> {
    /// The fraction of the ground around this dot that passes a test. This rounds the tiles' corners.
    fn coverage(&self, is_of_it: impl Fn(Ground) -> bool) -> f32 {
        let x = self.within.0 + 0.5;
        let y = self.within.1 + 0.5;
        let corner =
            |across, down| is_of_it(self.around[3 * (y as usize + down as usize) + x as usize + across as usize]);
        bilinear(x.fract(), y.fract(), |across, down| corner(across, down).into())
    }

    /// Smooth noise with features `tiles` across. Both dots of a pixel get the same value.
    fn noise(&self, tiles: i32, salt: u32) -> f32 {
        value_noise((self.dot.0 >> 1, self.dot.1), (tiles * self.scale, tiles * self.scale), salt)
    }

    fn shade(&self, landscape: &RegionStyle) -> GroundDot {
        let speck = white_noise(self.dot.0 >> 1, self.dot.1, 1);
        let wobble = (self.noise(1, 4) - 0.5) * 0.26;
        let trail = self.coverage(|ground| ground.is_trail() || ground == Ground::Thorns) + wobble;
        let water = self.coverage(|ground| ground == Ground::Water) + wobble / 2.0;
        let steps = |part: f32| (part * 3.0).round() / 3.0;
        let grass = landscape.grass.0.towards(landscape.grass.1, steps(ramp(0.25, 0.75, self.noise(3, 2))));
        let specked = |pale, dark| {
            if speck > 0.93 {
                pale
            } else if speck < 0.08 {
                dark
            } else {
                1.0
            }
        };
        // The second value is the brightness in moonlight.
        let (colour, moon_brightness) = match () {
            () if water > 0.5 => (landscape.water.times(1.3 - 0.3 * steps(ramp(0.55, 1.0, water))), 0.36),
            () if trail > 0.5 => {
                (landscape.trail.times(specked(1.14, 0.84) * (0.94 + 0.1 * steps(self.noise(2, 5)))), 0.6)
            }
            () if water > 0.3 => (grass.towards(Rgb(70, 62, 44), 0.7), 0.3),
            () if trail > 0.36 => (grass.towards(landscape.trail, 0.35).times(0.86), 0.36),
            () => {
                let shade =
                    1.0 - 0.42 * steps(ramp(0.15, 0.8, self.coverage(|it| matches!(it, Ground::Tree | Ground::Rock))));
                (grass.times(specked(1.22, 0.84) * shade), 0.36)
            }
        };
        let moon = if water > 0.5 { landscape.moon.blend(Rgb(30, 84, 230), 140) } else { landscape.moon };
        GroundDot { colour, remembered: colour.moonlit(moon).times(moon_brightness).plus(MIN_REMEMBERED) }
    }
}
