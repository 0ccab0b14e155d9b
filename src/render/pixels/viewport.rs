//! The input of one frame: a view, and the mapping from the world to dots.

use super::bitmap::Dot;
use crate::client::{TileLight, View};
use crate::common::Ground;
use crate::grid::{Point, Rect, Studs, Tile};
use crate::render::camera::Camera;
use crate::render::theme::{Palette, Theme};

pub struct Viewport<'a> {
    pub view: View<'a>,
    pub palette: &'static Palette,
    /// The pixels in a tile's side.
    pub scale: i32,
    /// The tiles on screen, and a margin for props that reach in from outside.
    pub tiles: Rect,
    pub player: Dot,
    /// Whether anything may move that is not a tell.
    pub flicker: bool,
    zoom: i32,
    /// The light on each of `tiles`, cached because a frame asks many times.
    lights: Vec<TileLight>,
}

impl<'a> Viewport<'a> {
    pub fn new(view: View<'a>, camera: Camera, theme: Theme) -> Self {
        let shown = camera.tiles();
        let tiles = Rect::new(shown.corner.offset(-2, -2), shown.width + 5, shown.height + 7);
        let Theme { palette, flicker, .. } = theme;
        let lights = tiles.tiles().map(|tile| view.tile_light(tile)).collect();
        let port = Self {
            view,
            palette,
            scale: camera.scale,
            tiles,
            player: (0, 0),
            flicker,
            zoom: camera.sprite_zoom(),
            lights,
        };
        Self { player: port.dot(view.at()), ..port }
    }

    #[inline]
    pub fn light(&self, tile: Tile) -> TileLight {
        self.tiles.index(tile).map_or_else(|| self.view.tile_light(tile), |index| self.lights[index])
    }

    /// Whether a tile is known, and is of this ground.
    #[inline]
    pub fn shows(&self, tile: Tile, ground: Ground) -> bool {
        self.is_known(tile) && self.view.map().terrain.ground(tile) == ground
    }

    #[inline]
    pub fn is_known(&self, tile: Tile) -> bool {
        self.light(tile) != TileLight::Unknown
    }

    pub fn dot(&self, at: Point) -> Dot {
        let place = |at: i64, dots: i32| (at * i64::from(dots)).div_euclid(Studs::TILE.0) as i32;
        (place(at.x, 2 * self.scale), place(at.y, self.scale))
    }

    pub fn pixels(&self, length: Studs) -> f32 {
        length.0 as f32 * self.scale as f32 / Studs::TILE.0 as f32
    }

    /// The campfires whose light may show.
    pub fn fires(&self) -> impl Iterator<Item = Tile> + use<'a> {
        self.view.campfires(Studs::whole(i64::from(self.tiles.width + self.tiles.height) + 16))
    }

    /// A counter that goes up once every `ticks`. It stays at 0 if flicker is off.
    pub fn beat(&self, ticks: u32) -> i32 {
        if self.flicker { (self.view.now().0 / ticks) as i32 } else { 0 }
    }

    /// The factor by which sprites are enlarged.
    pub fn zoom(&self) -> i32 {
        self.zoom
    }
}
