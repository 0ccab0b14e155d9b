//! The input of one frame: a scene, and the mapping from the world to dots.

use super::bitmap::Dot;
use crate::grid::{Point, Studs};
use crate::render::camera::Camera;
use crate::render::scene::Scene;
use crate::render::theme::Palette;

pub struct Viewport<'a> {
    pub scene: &'a Scene<'a>,
    pub palette: &'static Palette,
    /// The pixels in a tile's side.
    pub scale: i32,
    /// The factor by which sprites are enlarged.
    pub zoom: i32,
    /// The dot of the scene's viewpoint.
    pub player: Dot,
}

impl<'a> Viewport<'a> {
    pub fn new(scene: &'a Scene<'a>, camera: Camera, palette: &'static Palette) -> Self {
        let viewport = Self { scene, palette, scale: camera.scale, zoom: camera.sprite_zoom(), player: (0, 0) };
        Self { player: viewport.dot(scene.viewpoint), ..viewport }
    }

    pub fn dot(&self, at: Point) -> Dot {
        let place = |at: i64, dots: i32| (at * i64::from(dots)).div_euclid(Studs::TILE.0) as i32;
        (place(at.x, 2 * self.scale), place(at.y, self.scale))
    }

    pub fn pixels(&self, length: Studs) -> f32 {
        length.0 as f32 * self.scale as f32 / Studs::TILE.0 as f32
    }

    /// [`Scene::beat`], signed like a coordinate.
    pub fn beat(&self, ticks: u32) -> i32 {
        self.scene.beat(ticks) as i32
    }
}
