//! The pixel renderer: paints the layers from back to front, and keeps its caches between frames.

use super::bitmap::Bitmap;
use super::ground_cache::GroundCache;
use super::lightmap::Lightmap;
use super::resolution::Resolution;
use super::scenery::Scenery;
use super::viewport::Viewport;
use super::{creatures, effects, ground, light_colours, objects, players, tells, weather};
use crate::common::Ground;
use crate::render::camera::Camera;
use crate::render::scene::Scene;
use crate::render::theme::Palette;

#[derive(Default)]
pub struct RasterRenderer {
    pub bitmap: Bitmap,
    ground_cache: GroundCache,
    lights: Lightmap,
    scenery: Scenery,
}

impl RasterRenderer {
    pub fn paint(
        &mut self,
        scene: &Scene,
        camera: Camera,
        resolution: Resolution,
        palette: &'static Palette,
    ) -> &Bitmap {
        self.paint_layers(&Viewport::new(scene, camera, palette), camera);
        if resolution != Resolution::BLOCKS {
            let blocks = std::mem::take(&mut self.bitmap);
            self.bitmap.width = blocks.width / 2 * resolution.column;
            self.bitmap.height = blocks.height / 2 * resolution.row;
            self.bitmap.dots.resize((self.bitmap.width * self.bitmap.height) as usize, super::rgb::Rgb::NIGHT);
            self.bitmap.fill(|(x, y)| {
                blocks.dots[(2 * y / resolution.row * blocks.width + 2 * x / resolution.column) as usize]
            });
        }
        &self.bitmap
    }

    pub(super) fn paint_layers(&mut self, viewport: &Viewport, camera: Camera) {
        self.paint_ground(viewport, camera);
        let Self { bitmap, ground_cache, lights, scenery } = self;
        let landscape = ground_cache.landscape(viewport.scene.viewpoint.tile());
        weather::draw_litter(bitmap, lights, viewport);
        scenery.draw(bitmap, ground_cache, lights, viewport, |ground| !ground.hides());
        light_colours::desaturate_night_vision(bitmap, &lights.dots, viewport);
        weather::draw_atmosphere(bitmap, landscape, lights, viewport);
        effects::draw_screen_effects(bitmap, viewport);
        players::draw_marks(bitmap, viewport);
        // The player must see all that follows, so it goes over the trees.
        creatures::draw(bitmap, viewport, false);
        tells::draw(bitmap, viewport);
        self.paint_hiding_places(viewport);
        self.paint_figures(viewport);
    }

    pub(super) fn paint_hiding_places(&mut self, viewport: &Viewport) {
        self.scenery.draw(&mut self.bitmap, &self.ground_cache, &self.lights, viewport, Ground::hides);
    }

    pub(super) fn paint_figures(&mut self, viewport: &Viewport) {
        objects::draw(&mut self.bitmap, viewport);
        players::draw_others(&mut self.bitmap, viewport);
        creatures::draw(&mut self.bitmap, viewport, true);
        if let Some(player) = &viewport.scene.player {
            players::draw_player(&mut self.bitmap, player, viewport);
        }
    }

    pub(super) fn paint_ground(&mut self, viewport: &Viewport, camera: Camera) {
        self.bitmap.resize_to(camera.area, camera.first_dot());
        let map = viewport.scene.ground.map;
        let chunk = map.chunk_at(viewport.scene.viewpoint.tile(), self.ground_cache.chunk).unwrap_or(0);
        self.ground_cache.prepare(map, viewport.scene.ground.area, viewport.scale, chunk);
        self.lights.compute(&self.bitmap, viewport);
        ground::draw(&mut self.bitmap, &self.ground_cache, &self.lights, viewport);
    }
}
