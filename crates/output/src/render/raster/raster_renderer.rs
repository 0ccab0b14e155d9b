//! The raster renderer: paints the layers from back to front, and keeps its caches between frames.

use super::background::Background;
use super::bitmap::Bitmap;
use super::figures::Figures;
use super::illustration::IllustrationCache;
use super::resolution::Resolution;
use super::scenery::Scenery;
use super::viewport::Viewport;
use super::{figure_effects, insets, particles, tells};
use crate::render::camera::Camera;
use crate::render::scene::Scene;
use crate::render::theme::Theme;

#[derive(Default)]
pub struct RasterRenderer {
    pub bitmap: Bitmap,
    pub(super) background: Background,
    pub(super) scenery: Scenery,
    pub(super) figures: Figures,
    pub(super) illustration_cache: IllustrationCache,
    has_put_off_picture: bool,
    /// The last frame left a picture out, so another should follow at once.
    pub owes_frame: bool,
}

impl RasterRenderer {
    /// Paints the camera's area.
    pub fn paint(&mut self, scene: &Scene, camera: Camera, resolution: Resolution, theme: Theme) -> &Bitmap {
        let viewport = &Viewport::new(scene, camera, resolution, theme);
        self.bitmap.project(viewport.projection);
        if !camera.area.is_empty() {
            self.paint_background(viewport);
            self.paint_foreground(viewport);
        }
        &self.bitmap
    }

    /// True only the first time. The title's picture waits for a second frame, so that the menu shows at once.
    pub(super) fn puts_off_first_picture(&mut self) -> bool {
        self.owes_frame = !std::mem::replace(&mut self.has_put_off_picture, true);
        self.owes_frame
    }

    pub(super) fn paint_background(&mut self, viewport: &Viewport) {
        self.background.update(&mut self.scenery, viewport);
        self.bitmap.dots.copy_from_slice(&self.background.bitmap.dots);
        if !viewport.scene.lights.daylight {
            let air = self.background.setting(viewport).regions.blend(viewport.scene.viewpoint.tile()).style().air;
            particles::draw(&mut self.bitmap, air, &self.background.lightmap, viewport);
        }
        insets::draw(
            &mut self.bitmap,
            &self.background.bitmap,
            &mut self.illustration_cache,
            &mut self.figures.sprites,
            viewport,
        );
    }

    pub(super) fn paint_signs(&mut self, viewport: &Viewport) {
        tells::draw(&mut self.bitmap, viewport);
        self.scenery.draw_hiding_places(&mut self.bitmap, self.background.setting(viewport));
    }

    /// The player must see all of this, so it goes over the trees and the weather.
    pub(super) fn paint_foreground(&mut self, viewport: &Viewport) {
        self.paint_signs(viewport);
        figure_effects::draw_beneath(&mut self.bitmap, &mut self.figures.sprites, viewport);
        self.figures.draw(&mut self.bitmap, self.background.setting(viewport).lights, viewport);
        figure_effects::draw_above(&mut self.bitmap, viewport);
    }
}
