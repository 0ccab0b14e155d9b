//! The pixel renderer: paints the layers from back to front, and keeps its caches between frames.

use super::bitmap::Bitmap;
use super::ground_cache::GroundCache;
use super::lightmap::Lightmap;
use super::scenery::Scenery;
use super::viewport::Viewport;
use super::{effects, figures, ground, light_colours, players, shrines, tells, weather};
use crate::client::Animator;
use crate::common::Ground;
use crate::protocol::NetworkId;
use crate::render::camera::Camera;

#[derive(Default)]
pub struct PixelRenderer {
    pub bitmap: Bitmap,
    ground_cache: GroundCache,
    lights: Lightmap,
    scenery: Scenery,
}

impl PixelRenderer {
    pub fn paint(&mut self, port: &Viewport, camera: Camera, animator: &Animator, lock: Option<NetworkId>) {
        self.paint_ground(port, camera);
        let Self { bitmap, ground_cache: soil, lights, scenery } = self;
        let landscape = soil.landscape(port.view.at().tile());
        weather::draw_litter(bitmap, lights, port);
        scenery.draw(bitmap, soil, lights, port, |ground| !ground.hides());
        light_colours::desaturate_night_vision(bitmap, &lights.dots, port);
        weather::draw_atmosphere(bitmap, landscape, lights, port);
        effects::draw_screen_effects(bitmap, port);
        players::draw_marks(bitmap, port);
        // The player must see all that follows, so it goes over the trees.
        figures::draw_creatures(bitmap, animator, lock, port, false);
        tells::draw(bitmap, port);
        self.paint_hiding_places(port);
        self.paint_figures(port, animator, lock);
    }

    pub(super) fn paint_hiding_places(&mut self, port: &Viewport) {
        self.scenery.draw(&mut self.bitmap, &self.ground_cache, &self.lights, port, Ground::hides);
    }

    pub(super) fn paint_figures(&mut self, port: &Viewport, animator: &Animator, lock: Option<NetworkId>) {
        shrines::draw(&mut self.bitmap, port);
        figures::draw_objects(&mut self.bitmap, port);
        players::draw_friends(&mut self.bitmap, port);
        figures::draw_creatures(&mut self.bitmap, animator, lock, port, true);
        players::draw_own(&mut self.bitmap, animator, port);
    }

    pub(super) fn paint_ground(&mut self, port: &Viewport, camera: Camera) {
        self.bitmap.resize_to(camera.area, camera.first_dot());
        let chunk = port.view.map().chunk_at(port.view.at().tile(), self.ground_cache.chunk).unwrap_or(0);
        self.ground_cache.prepare(port.view.map(), port.tiles, port.scale, chunk);
        self.lights.compute(&self.bitmap, port);
        ground::draw(&mut self.bitmap, &self.ground_cache, &self.lights, port);
    }
}
