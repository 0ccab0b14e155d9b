//! The light on each dot: each lantern's cone with the trunks' shadows, the player's glow, and fires.
//!
//! The game's rules light whole tiles. The cone is drawn smooth and then clamped to those tiles, so the centre of
//! a tile is bright exactly when the rules light it.

use std::f32::consts::{PI, TAU};

use super::bitmap::{Bitmap, Dot, distance};
use super::light_colours::{self, Glow, LANTERN, OIL};
use super::noise::{ramp, white_noise};
use super::rgb::{Illumination, Rgb, brightest, sum};
use super::tile_mask::{FULL, TileMask};
use super::viewport::Viewport;
use crate::client::TileLight;
use crate::common::{Lantern, Lens};
use crate::grid::{Heading, Patch, Rect, Studs, Tile};
use crate::render::scene::Campfire;

const FIRE: Rgb = Rgb(255, 142, 70);

/// The number of directions in which shadows are computed.
const RAYS: usize = 512;
/// Distances are measured in steps, with this many to a tile.
const STEPS: f32 = 16.0;
/// The radius of a trunk, in tiles.
const TRUNK: f32 = 0.52;

/// Where a light's rays end, for each direction, in steps.
struct Shadows([u16; RAYS]);

/// A lantern, as one frame shows it.
struct Beam {
    lantern: Lantern,
    dot: Dot,
    colour: Rgb,
    /// In tiles.
    farthest: f32,
    /// Its strength at each step of distance.
    falloff: Vec<u32>,
}

impl Beam {
    fn new(lantern: &Lantern, colour: Rgb, viewport: &Viewport) -> Self {
        let lens = lantern.lens();
        let farthest =
            (viewport.pixels(lens.reach.max(lens.halo)) / viewport.scale as f32).min(Patch::RADIUS as f32) + 1.0;
        // A blue light fades less, or its far end would look like moonlight.
        let least = 0.58 + 0.16 * ramp(LANTERN.2.into(), 255.0, colour.2.into());
        let near = |steps: u32| ramp(farthest, 0.0, steps as f32 / STEPS).powi(2);
        let strength = |steps: u32| (256.0 * (least + (1.44 - least) * near(steps))) as u32;
        let falloff = (0..=(1.5 * STEPS * (Patch::RADIUS + 2) as f32) as u32).map(strength).collect();
        Self { lantern: lantern.clone(), dot: viewport.dot(lantern.at()), colour, farthest, falloff }
    }

    /// Its light on a prop. A prop on an unlit tile catches some light from the lit tiles beside it.
    fn on(&self, tile: Tile, viewport: &Viewport) -> Illumination {
        let beside = || tile.block().filter(|&near| self.lantern.lights(near)).count().min(3) as u32;
        let share = if self.lantern.lights(tile) { 256 } else { 22 * beside() };
        let steps = distance(self.dot, viewport.dot(tile.centre())) / viewport.scale as f32 * STEPS;
        self.colour.at_strength(self.falloff.get(steps as usize).map_or(0, |it| (it * share) >> 8))
    }
}

#[derive(Default)]
pub struct Lightmap {
    /// One for each dot of the bitmap.
    pub dots: Vec<Illumination>,
    /// A scale, and at that scale the ray and the distance of each dot around a light.
    polar_table: (i32, Vec<(u16, u16)>),
    /// Each fire with its strength.
    fires: Vec<(Campfire, f32)>,
    lamps: Vec<Beam>,
    glow: Glow,
}

impl Lightmap {
    pub fn compute(&mut self, bitmap: &Bitmap, viewport: &Viewport) {
        self.dots.clear();
        self.dots.resize(bitmap.dots.len(), ambient(viewport));
        if self.polar_table.0 != viewport.scale {
            self.polar_table = (viewport.scale, polar_table(viewport.scale));
        }
        let beam = |&(lantern, owner): &(&Lantern, _)| {
            Beam::new(lantern, light_colours::lantern_colour(owner, viewport), viewport)
        };
        let lamps: Vec<_> = viewport.scene.lights.lanterns.iter().map(beam).collect();
        for lamp in &lamps {
            self.cast_lantern(bitmap, lamp, viewport);
        }
        self.lamps = lamps;
        let glow = Glow::of(viewport);
        self.glow = glow;
        let radius = viewport.pixels(glow.radius) + viewport.scale as f32 / 2.0;
        self.add_disc(bitmap, viewport.player, radius, glow.colour, |part| glow.at(part));
        for &flask in &viewport.scene.objects.flasks {
            self.add_disc(bitmap, viewport.dot(flask), 2.5 * viewport.scale as f32, OIL, |part| {
                0.6 * ramp(1.0, 0.0, part)
            });
        }
        let flame = |&fire: &Campfire| (fire, 0.97 + 0.06 * white_noise(fire.tile.col, viewport.beat(12), 7));
        self.fires = viewport.scene.objects.campfires.iter().map(flame).collect();
        for (fire, flicker) in self.fires.clone() {
            self.add_disc(bitmap, viewport.dot(fire.tile.centre()), fire_reach(fire, viewport), FIRE, |part| {
                firelight(part, flicker)
            });
        }
    }

    fn cast_lantern(&mut self, bitmap: &Bitmap, lamp: &Beam, viewport: &Viewport) {
        let radius = (lamp.farthest * viewport.scale as f32) as i32;
        let table_radius = (Patch::RADIUS + 2) * viewport.scale;
        let (columns, rows) = bitmap.around(lamp.dot, radius);
        let lens = lamp.lantern.lens();
        let Some(gaze) = lamp.lantern.gaze().filter(|_| !columns.is_empty() && !rows.is_empty()) else { return };
        let beam = beam(gaze, lens);
        let shadows = Shadows::compute(lamp, viewport);
        let lights = |tile| viewport.scene.ground.light(tile) == TileLight::Lit && lamp.lantern.lights(tile);
        let mut lit = TileMask::new(bitmap, viewport.scene.ground.area, viewport.scale, lights);
        let [reach, halo] = [lens.reach, lens.halo].map(|it| viewport.pixels(it) / viewport.scale as f32);
        let fade = |end: i32, steps: u16| ((end - i32::from(steps)) * FULL / 16).clamp(0, FULL);
        let [reach, halo] = [reach, halo].map(|tiles| if tiles > 0.0 { ((tiles + 0.45) * STEPS) as i32 } else { 0 });
        for y in rows {
            let first = (columns.start - bitmap.corner.0) as usize;
            let lights = &mut self.dots[((y - bitmap.corner.1) * bitmap.width) as usize + first..][..columns.len()];
            let row = (y - lamp.dot.1 + table_radius) * (4 * table_radius + 2) + 2 * table_radius;
            let polar = &self.polar_table.1[(row + columns.start - (lamp.dot.0 & !1)) as usize..];
            for ((light, &(ray, steps)), rule) in lights.iter_mut().zip(polar).zip(lit.row_values(y, first)) {
                if rule > 0 {
                    let open = (beam[usize::from(ray)] * fade(reach, steps) / FULL).max(fade(halo, steps));
                    let smooth = open.min(fade(i32::from(shadows.0[usize::from(ray)]) + 14, steps));
                    let held = smooth.max((rule - 120) * 5 / 3).min(rule * 3);
                    let strength = (lamp.falloff[usize::from(steps)] * held.min(FULL) as u32) >> 8;
                    *light = brightest(*light, lamp.colour.at_strength(strength));
                }
            }
        }
    }

    /// Adds a light that casts no shadows. `strength` gets a dot's distance as a fraction of the radius.
    pub fn add_disc(&mut self, bitmap: &Bitmap, centre: Dot, radius: f32, colour: Rgb, strength: impl Fn(f32) -> f32) {
        let (columns, rows) = bitmap.around(centre, radius as i32 + 1);
        for dot in rows.flat_map(|y| columns.clone().map(move |x| (x, y))) {
            if let (part @ ..1.0, Some(index)) = (distance(centre, (dot.0 & !1, dot.1)) / radius, bitmap.index(dot)) {
                let [light, own] = [self.dots[index], colour.at_strength((256.0 * strength(part)) as u32)];
                // Two lights together are little brighter than the stronger, or the cone would glare.
                self.dots[index] = std::array::from_fn(|at| light[at].max(own[at]) + light[at].min(own[at]) / 3);
            }
        }
    }

    /// The light on a prop on this tile, and whether most of it comes from the west.
    pub fn on(&self, tile: Tile, viewport: &Viewport) -> (Illumination, bool) {
        let dot = viewport.dot(tile.centre());
        let mut light = ambient(viewport);
        let mut source = viewport.player;
        let is_by_light = |_: &_| tile.block().any(|near| viewport.scene.ground.light(near) == TileLight::Lit);
        let in_reach = |lamp: &&Beam| tile.steps_to(lamp.lantern.tile()) <= Patch::RADIUS as u32 + 1;
        for lamp in self.lamps.iter().filter(in_reach).take_while(is_by_light) {
            let own = lamp.on(tile, viewport);
            source = if own[1] > light[1] { lamp.dot } else { source };
            light = brightest(light, own);
        }
        let glow = self.glow.at(distance(viewport.player, dot) / viewport.pixels(self.glow.radius + Studs::TILE));
        light = sum(light, self.glow.colour.at_strength((256.0 * glow) as u32));
        for &(fire, flicker) in &self.fires {
            let reach = fire_reach(fire, viewport);
            let fire = viewport.dot(fire.tile.centre());
            let own = FIRE.at_strength((256.0 * firelight(distance(fire, dot) / reach / 1.3, flicker)) as u32);
            source = if own[0] > light[0] { fire } else { source };
            light = sum(light, own);
        }
        (light, source.0 < dot.0)
    }
}

/// The light that is everywhere. Only the editor has any.
fn ambient(viewport: &Viewport) -> Illumination {
    if viewport.scene.lights.daylight { Rgb(255, 244, 220).at_strength(256) } else { [0; 3] }
}

/// Only the centre flickers, so that few cells change while the player stands still.
fn firelight(part: f32, flicker: f32) -> f32 {
    let left = ramp(1.0, 0.05, part);
    left * (0.55 + 0.8 * left) * (1.0 + (flicker - 1.0) * 3.0 * left * left)
}

fn fire_reach(fire: Campfire, viewport: &Viewport) -> f32 {
    viewport.pixels(fire.radius) + 1.5 * viewport.scale as f32
}

fn ray(angle: f32) -> i32 {
    (angle / TAU * RAYS as f32).round() as i32
}

/// The ray and the distance of each dot around a light, row by row. The origin is the west dot of the light's pixel.
fn polar_table(scale: i32) -> Vec<(u16, u16)> {
    let radius = (Patch::RADIUS + 2) * scale;
    let bearing = |(x, y): Dot| {
        let ray = ray(libm::atan2f(y as f32, (x as f32 - 0.5) / 2.0)).rem_euclid(RAYS as i32);
        (ray as u16, (distance((0, 0), (x, y)) / scale as f32 * STEPS) as u16)
    };
    (-radius..=radius).flat_map(|y| (-2 * radius..2 * radius + 2).map(move |x| bearing((x, y)))).collect()
}

/// How much of the lantern's light goes along each ray.
fn beam(gaze: Heading, lens: Lens) -> [i32; RAYS] {
    let gaze = gaze.vector();
    let heading = libm::atan2f(gaze.y as f32, gaze.x as f32);
    let half = (lens.cone as f32 / 2.0).to_radians();
    std::array::from_fn(|ray| {
        let off = ((ray as f32 * TAU / RAYS as f32 - heading + PI).rem_euclid(TAU) - PI).abs();
        let off = if lens.cone >= 360 { 0.0 } else { off };
        let off = if lens.mirror { off.min(PI - off) } else { off };
        (ramp(half + 0.06, half - 0.1, off) * FULL as f32) as i32
    })
}

impl Shadows {
    fn compute(lamp: &Beam, viewport: &Viewport) -> Self {
        let mut ends = [u16::MAX / 2; RAYS];
        let here = lamp.lantern.tile();
        let blocks = |&tile: &Tile| tile != here && viewport.scene.ground.casts_shadow(tile);
        for tile in Rect::around(here, lamp.farthest as i32).tiles().filter(blocks) {
            let (x, y) = (tile.centre() - lamp.lantern.at()).to_studs();
            let angle = libm::atan2f(y as f32, x as f32);
            let tiles = ((x * x + y * y) as f32).sqrt() / 2.0;
            let half = (TRUNK / tiles).min(0.7);
            for ray in ray(angle - half)..=ray(angle + half) {
                let end = &mut ends[ray.rem_euclid(RAYS as i32) as usize];
                *end = (*end).min(((tiles + TRUNK / 2.0) * STEPS) as u16);
            }
        }
        Self(ends)
    }
}
