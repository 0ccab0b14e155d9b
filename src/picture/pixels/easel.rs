//! The pixel renderer: paints the layers from back to front, and keeps its caches between frames.

use super::bitmap::Bitmap;
use super::light::Lightmap;
use super::scenery::Scenery;
use super::soil::Soil;
use super::viewport::Viewport;
use super::{air, charms, figures, flame, ground, players, tells, weather};
use crate::client::Animator;
use crate::picture::camera::Camera;
use crate::protocol::NetworkId;
use crate::rules::Ground;

#[derive(Default)]
pub struct Easel {
    pub bitmap: Bitmap,
    soil: Soil,
    lights: Lightmap,
    scenery: Scenery,
}

impl Easel {
    pub fn paint(&mut self, port: &Viewport, camera: Camera, animator: &Animator, lock: Option<NetworkId>) {
        self.paint_ground(port, camera);
        let Self { bitmap, soil, lights, scenery } = self;
        let landscape = soil.landscape(port.view.at().tile());
        weather::draw_litter(bitmap, lights, port);
        scenery.draw(bitmap, soil, lights, port, |ground| !ground.hides());
        flame::silver(bitmap, &lights.dots, port);
        weather::draw_sky(bitmap, landscape, lights, port);
        air::draw_feelings(bitmap, port);
        players::draw_marks(bitmap, port);
        // The player must see all that follows, so it goes over the trees.
        figures::draw_creatures(bitmap, animator, lock, port, false);
        tells::draw(bitmap, port);
        self.paint_hiding_places(port);
        self.paint_figures(port, animator, lock);
    }

    pub(super) fn paint_hiding_places(&mut self, port: &Viewport) {
        self.scenery.draw(&mut self.bitmap, &self.soil, &self.lights, port, Ground::hides);
    }

    pub(super) fn paint_figures(&mut self, port: &Viewport, animator: &Animator, lock: Option<NetworkId>) {
        charms::draw(&mut self.bitmap, port);
        figures::draw_things(&mut self.bitmap, port);
        players::draw_friends(&mut self.bitmap, port);
        figures::draw_creatures(&mut self.bitmap, animator, lock, port, true);
        players::draw_own(&mut self.bitmap, animator, port);
    }

    pub(super) fn paint_ground(&mut self, port: &Viewport, camera: Camera) {
        self.bitmap.cover(camera.area, camera.first_dot());
        let chunk = port.view.map().chunk_at(port.view.at().tile(), self.soil.chunk).unwrap_or(0);
        self.soil.prepare(port.view.map(), port.tiles, port.scale, chunk);
        self.lights.cast(&self.bitmap, port);
        ground::draw(&mut self.bitmap, &self.soil, &self.lights, port);
    }
}
