//! The raster renderer: paints the layers from back to front, and keeps its caches between frames.

use super::backdrop::Backdrop;
use super::bitmap::Bitmap;
use super::figures::Figures;
use super::resolution::Resolution;
use super::scenery::Scenery;
use super::viewport::Viewport;
use super::{accents, particles, tells};
use crate::render::camera::Camera;
use crate::render::scene::Scene;
use crate::render::theme::Theme;

#[derive(Default)]
pub struct RasterRenderer {
    pub bitmap: Bitmap,
    pub(super) backdrop: Backdrop,
    pub(super) scenery: Scenery,
    pub(super) figures: Figures,
}

impl RasterRenderer {
    /// Paints the camera's area.
    pub fn paint(&mut self, scene: &Scene, camera: Camera, resolution: Resolution, theme: Theme) -> &Bitmap {
        let viewport = &Viewport::new(scene, camera, resolution, theme);
        self.bitmap.project(viewport.projection);
        if !camera.area.is_empty() {
            self.paint_backdrop(viewport);
            self.paint_foreground(viewport);
        }
        &self.bitmap
    }

    pub(super) fn paint_backdrop(&mut self, viewport: &Viewport) {
        self.backdrop.update(&mut self.scenery, viewport);
        self.bitmap.dots.copy_from_slice(&self.backdrop.bitmap.dots);
        if !viewport.scene.lights.daylight {
            let air = self.backdrop.setting(viewport).regions.blend(viewport.scene.viewpoint.tile()).style().air;
            particles::draw(&mut self.bitmap, air, &self.backdrop.lightmap, viewport);
        }
    }

    pub(super) fn paint_signs(&mut self, viewport: &Viewport) {
        tells::draw(&mut self.bitmap, viewport);
        self.scenery.draw_hiding_places(&mut self.bitmap, self.backdrop.setting(viewport));
    }

    /// The player must see all of this, so it goes over the trees and the weather.
    pub(super) fn paint_foreground(&mut self, viewport: &Viewport) {
        self.paint_signs(viewport);
        accents::draw_beneath(&mut self.bitmap, &mut self.figures.sprites, viewport);
        self.figures.draw(&mut self.bitmap, self.backdrop.setting(viewport).lights, viewport);
        accents::draw_above(&mut self.bitmap, viewport);
    }
}
