//! A cache of the bare ground, in white light and as it is remembered. It wraps around as the camera moves.
//!
//! A tile is painted when it or a neighbour is first known, and again if the terrain there changes.

use woodlands_core::grid::Tile;

use super::bitmap::{Pixel, pixel};
use super::ground_texture::Plot;
use super::projection::{Dot, Scale};
use super::region_style::Regions;
use super::viewport::Viewport;

#[derive(Default)]
pub struct GroundCache {
    scale: Scale,
    /// In tiles.
    size: (i32, i32),
    plots: Vec<Option<Plot>>,
    colours: Vec<Pixel>,
    remembered: Vec<Pixel>,
    /// Where the bitmap's first dot is kept.
    first: Dot,
}

/// A run of cached dots.
pub struct Run<'a> {
    pub colours: &'a [Pixel],
    pub remembered: &'a [Pixel],
}

impl GroundCache {
    /// Brings the tiles of a frame up to date.
    pub fn prepare(&mut self, viewport: &Viewport, regions: &Regions) {
        let ground = &viewport.scene.ground;
        let projection = viewport.projection;
        let scale = projection.scale;
        let size = (ground.area.width as i32, ground.area.height as i32);
        if (scale, size) != (self.scale, self.size) {
            let dots = || vec![[0; 4]; ground.area.area() * (scale.across * scale.down) as usize];
            let plots = vec![None; ground.area.area()];
            *self = Self { scale, size, plots, colours: dots(), remembered: dots(), first: (0, 0) };
        }
        let origin = self.slot(ground.area.corner);
        self.first = (origin.0 * scale.across + projection.corner.0, origin.1 * scale.down + projection.corner.1);
        let first = viewport.tile(projection.place((0, 0)));
        let last = viewport.tile(projection.place((projection.width, projection.height)));
        for row in first.row..=last.row {
            for tile in (first.col..=last.col).map(|col| Tile::new(col, row)) {
                let near = |at: usize| tile.offset(at as i32 % 3 - 1, at as i32 / 3 - 1);
                if (0..9).any(|at| ground.is_known(near(at))) {
                    let around = std::array::from_fn(|at| ground.terrain_at(near(at)));
                    self.keep(Plot { tile, around, blend: regions.blend(tile) });
                }
            }
        }
    }

    fn slot(&self, tile: Tile) -> (i32, i32) {
        (tile.col.rem_euclid(self.size.0), tile.row.rem_euclid(self.size.1))
    }

    fn keep(&mut self, plot: Plot) {
        let (col, row) = self.slot(plot.tile);
        if self.plots[(row * self.size.0 + col) as usize].replace(plot) == Some(plot) {
            return;
        }
        let Scale { across, down } = self.scale;
        let moon = plot.blend.colour(|it| it.moon);
        for (soils, y) in plot.paint(self.scale).chunks_exact(across as usize).zip(row * down..) {
            for (soil, at) in soils.iter().zip(((y * self.size.0 + col) * across) as usize..) {
                self.colours[at] = pixel(soil.colour, 0);
                self.remembered[at] = pixel(soil.remembered(moon), 0);
            }
        }
    }

    /// The dots under a row of the bitmap, from west to east. There are at least as many as it has.
    pub fn row(&self, y: i32) -> [Run<'_>; 2] {
        let width = self.size.0 * self.scale.across;
        let start = ((self.first.1 + y).rem_euclid(self.size.1 * self.scale.down) * width) as usize;
        let split = start + self.first.0.rem_euclid(width) as usize;
        [split..start + width as usize, start..split]
            .map(|dots| Run { colours: &self.colours[dots.clone()], remembered: &self.remembered[dots] })
    }
}
