//! The background: the ground, the scenery and the air, without anything that the player must see.
//!
//! It is most of a frame's work, so it is painted again only when something that it shows has changed.

use woodlands_core::common::Ground;
use woodlands_core::grid::{Rect, Tile};
use woodlands_core::level::Weather;
use woodlands_game::client::TileLight;

use super::air::Air;
use super::bitmap::Bitmap;
use super::ground;
use super::ground_cache::GroundCache;
use super::lightmap::Lightmap;
use super::lights::Lights;
use super::projection::{Place, Projection};
use super::region_style::Regions;
use super::rgb::Light;
use super::scenery::{self, Scenery, Setting};
use super::tile_field::TileField;
use super::viewport::Viewport;

/// All that a background depends on.
#[derive(Default, PartialEq)]
struct Inputs {
    projection: Projection,
    area: Rect,
    time: f32,
    player: Place,
    tiles: Vec<(Ground, TileLight)>,
    footprints: Vec<Tile>,
    /// The weather, whether it is blowing, and how much litter it has left.
    weather: (Option<Weather>, bool, usize),
    regions: Regions,
    lights: Lights,
    air: Air,
    thinning: TileField,
}

#[derive(Default)]
pub struct Background {
    pub bitmap: Bitmap,
    pub lightmap: Lightmap,
    inputs: Inputs,
    ground_cache: GroundCache,
}

impl Background {
    pub fn update(&mut self, scenery: &mut Scenery, viewport: &Viewport) {
        let scene = viewport.scene;
        let ground = &scene.ground;
        let inputs = Inputs {
            projection: viewport.projection,
            area: ground.area,
            time: viewport.slow_time(),
            player: viewport.player,
            tiles: ground.area.tiles().map(|tile| (ground.terrain_at(tile), ground.light(tile))).collect(),
            footprints: ground.footprints.clone(),
            weather: (scene.weather.kind, scene.weather.particles.is_some(), scene.weather.litter.len()),
            regions: Regions::around(ground.map, scene.viewpoint.tile(), self.inputs.regions.chunk),
            lights: Lights::of(viewport),
            air: Air::of(viewport),
            thinning: scenery::thinning(viewport),
        };
        if inputs == self.inputs {
            return;
        }
        self.inputs = inputs;
        self.paint_ground(viewport);
        let mist = self.mist(viewport);
        let Inputs { regions, lights, air, thinning, .. } = &self.inputs;
        ground::draw_marks(&mut self.bitmap, &self.lightmap, viewport);
        scenery.draw(&mut self.bitmap, Setting { viewport, regions, lights }, &self.lightmap, mist, thinning);
        air.draw(&mut self.bitmap, lights, &self.lightmap, mist, viewport);
    }

    /// The first layer alone.
    pub(super) fn paint_ground(&mut self, viewport: &Viewport) {
        let mist = self.mist(viewport);
        self.bitmap.project(viewport.projection);
        self.ground_cache.prepare(viewport, &self.inputs.regions);
        self.lightmap.compute(&self.inputs.lights, viewport);
        ground::draw(&mut self.bitmap, &self.ground_cache, &self.inputs.lights, &self.lightmap, mist, viewport);
    }

    fn mist(&self, viewport: &Viewport) -> Light {
        let mist = self.inputs.regions.blend(viewport.scene.viewpoint.tile()).colour(|it| it.mist);
        // In blocks the trees are paler than the night behind them, so the mist is thin.
        mist * if viewport.is_blocks() { 0.3 } else { 1.0 }
    }

    pub fn setting<'a>(&'a self, viewport: &'a Viewport) -> Setting<'a> {
        Setting { viewport, regions: &self.inputs.regions, lights: &self.inputs.lights }
    }
}
