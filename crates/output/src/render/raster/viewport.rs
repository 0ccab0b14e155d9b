//! The input of one frame: a scene, and where its world lies on the bitmap.

use woodlands_core::grid::{Point, Studs, Ticks, Tile};

use super::noise::PERIOD;
use super::projection::{Place, Projection, Scale, floor};
use super::resolution::Resolution;
use crate::render::camera::Camera;
use crate::render::scene::Scene;
use crate::render::theme::{Palette, Theme};

/// The ticks between two steps of the mist, the trees and the firelight, in an image and in blocks. The background is
/// painted no more often than this while the player stands still.
const IMAGE_BEAT: u32 = 4;
const BLOCKS_BEAT: u32 = 12;
/// The ticks between two steps of specks in blocks, where each step costs bytes.
const SPECK_BEAT: u32 = 6;
/// Clocks start again after this many ticks, before a float would lose precision.
const CLOCK_PERIOD: u32 = 1 << 18;

/// `Place(0, 0)` is the corner of the scene's area.
pub struct Viewport<'a> {
    pub scene: &'a Scene<'a>,
    pub palette: &'static Palette,
    /// Whether each tell has a ring round it.
    pub shows_ranges: bool,
    pub projection: Projection,
    /// The scene's viewpoint.
    pub player: Place,
    /// Added to a place, this gives a position for noise that does not move with the camera.
    pub noise_origin: Place,
}

impl<'a> Viewport<'a> {
    pub fn new(scene: &'a Scene<'a>, camera: Camera, resolution: Resolution, theme: Theme) -> Self {
        let scale = Scale { across: camera.scale * resolution.column, down: camera.scale * resolution.row / 2 };
        let glide = if scale.is_blocks() { Point::ZERO } else { camera.glide() };
        let (column, row) = camera.first_cell();
        let origin = scene.ground.area.corner;
        let first = |cell: i32, per_cell: i32, glide: i64, tile: i32, per_tile: i32| {
            let glide = (glide * i64::from(per_tile)).div_euclid(Studs::TILE.0);
            (i64::from(cell) * i64::from(per_cell) + glide - i64::from(tile) * i64::from(per_tile)) as i32
        };
        let projection = Projection {
            scale,
            corner: (
                first(column, resolution.column, glide.x, origin.col, scale.across),
                first(row, resolution.row, glide.y, origin.row, scale.down),
            ),
            width: i32::from(camera.area.width) * resolution.column,
            height: i32::from(camera.area.height) * resolution.row,
        };
        let viewport = Self {
            scene,
            palette: theme.palette,
            shows_ranges: theme.shows_ranges,
            projection,
            player: Place::default(),
            noise_origin: noise_place(origin),
        };
        Self { player: viewport.place(scene.viewpoint), ..viewport }
    }

    #[inline]
    pub fn is_blocks(&self) -> bool {
        self.projection.scale.is_blocks()
    }

    pub fn place(&self, at: Point) -> Place {
        let offset = at - self.scene.ground.area.corner.centre();
        Place(tiles(Studs(offset.x)) + 0.5, tiles(Studs(offset.y)) + 0.5)
    }

    #[inline]
    pub fn centre(&self, tile: Tile) -> Place {
        let origin = self.scene.ground.area.corner;
        Place((tile.col - origin.col) as f32 + 0.5, (tile.row - origin.row) as f32 + 0.5)
    }

    #[inline]
    pub fn tile(&self, place: Place) -> Tile {
        self.scene.ground.area.corner.offset(floor(place.0), floor(place.1))
    }

    /// Seconds on the background's clock. Like the next, it stands still if flicker is off.
    pub fn slow_time(&self) -> f32 {
        self.seconds(if self.is_blocks() { BLOCKS_BEAT } else { IMAGE_BEAT })
    }

    /// Seconds on the clock of specks and tells.
    pub fn time(&self) -> f32 {
        self.seconds(if self.is_blocks() { SPECK_BEAT } else { 1 })
    }

    /// Seconds on a clock that steps once in so many ticks.
    pub fn seconds(&self, ticks: u32) -> f32 {
        (self.scene.beat(ticks) * ticks % CLOCK_PERIOD) as f32 / Ticks::PER_SECOND as f32
    }
}

#[inline]
pub fn tiles(length: Studs) -> f32 {
    length.0 as f32 / Studs::TILE.0 as f32
}

/// The position of a tile's corner in the noise.
pub fn noise_place(tile: Tile) -> Place {
    Place(tile.col.rem_euclid(PERIOD) as f32, tile.row.rem_euclid(PERIOD) as f32)
}
