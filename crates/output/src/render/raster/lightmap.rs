//! The light and the mist at each node of a frame.
//!
//! The game's rules light whole tiles. A cone is drawn smooth, with the trunks' shadows, and is then held to those
//! tiles, so the middle of a tile is bright exactly when the rules light it.

use woodlands_core::common::Ground;
use woodlands_core::grid::Rect;
use woodlands_game::client::TileLight;

use super::coarse_grid::Grid;
use super::lights::{Beam, DAYLIGHT, Lights};
use super::noise::{Noise, eased, ramp, stepped};
use super::projection::{Place, Projection};
use super::rgb::Light;
use super::tile_field::TileField;
use super::viewport::{Viewport, tiles};

/// The number of directions in which shadows are computed.
const RAYS: usize = 512;
/// The radius of what casts a shadow, in tiles.
const TRUNK: f32 = 0.42;
/// The ticks between two steps of the mist in blocks, and its levels there.
const BLOCKS_MIST_BEAT: u32 = 36;
const BLOCKS_MIST_LEVELS: f32 = 3.0;

#[derive(Default)]
pub struct Lightmap {
    pub grid: Grid,
    pub light: Vec<Light>,
    pub mist_grid: Grid,
    /// From 0 to 1.
    pub mist: Vec<f32>,
    /// The view and the time that `mist` is for, if it is night. Turning the lantern changes neither.
    mist_of: Option<(Projection, Place, f32)>,
}

impl Lightmap {
    pub fn compute(&mut self, lights: &Lights, viewport: &Viewport) {
        self.grid = Grid::whole(viewport.projection);
        self.light.clear();
        self.light.resize(self.grid.len(), if lights.is_daylight { DAYLIGHT } else { Light::NONE });
        self.gather_mist(viewport, lights.is_daylight);
        let ground = &viewport.scene.ground;
        let water = TileField::new(ground.area, |tile| f32::from(ground.at(tile) == Some(Ground::Water)));
        for beam in lights.beams.iter().filter(|beam| viewport.projection.shows(beam.at, beam.farthest)) {
            self.cast(beam, &water, viewport);
        }
        for pool in &lights.pools {
            self.grid.each_around(pool.at, pool.radius, |index, place| {
                self.light[index] = self.light[index].joined(pool.colour * pool.strength((place - pool.at).length()));
            });
        }
    }

    pub fn light_at(&self, place: Place) -> Light {
        self.light[self.grid.index(place)]
    }

    pub fn mist_at(&self, place: Place) -> f32 {
        self.mist[self.mist_grid.index(place)]
    }

    /// Broad banks drift one way, and bend the wisps that drift the other.
    fn gather_mist(&mut self, viewport: &Viewport, is_daylight: bool) {
        let noise = Noise::shared();
        let is_blocks = viewport.is_blocks();
        let time = if is_blocks { viewport.seconds(BLOCKS_MIST_BEAT) } else { viewport.slow_time() };
        let wanted = (!is_daylight).then_some((viewport.projection, viewport.noise_origin, time));
        if std::mem::replace(&mut self.mist_of, wanted) == wanted && !is_daylight {
            return;
        }
        self.mist_grid = Grid::coarse(viewport.projection);
        self.mist.clear();
        self.mist.resize(self.mist_grid.len(), 0.0);
        if is_daylight {
            return;
        }
        self.mist_grid.each(|index, place| {
            let Place(x, y) = place + viewport.noise_origin;
            let bank = noise.at(x * 0.125 - time * 0.035, y * 0.25);
            self.mist[index] = if is_blocks {
                stepped(ramp(0.1, 0.9, bank), BLOCKS_MIST_LEVELS)
            } else {
                let wisp = noise.at(x * 0.25 + time * 0.06 + 1.5 * bank, y + 3.5 * bank);
                0.22 + 0.78 * eased(ramp(0.1, 0.85, 0.66 * bank + 0.34 * wisp))
            };
        });
    }

    fn cast(&mut self, beam: &Beam, water: &TileField, viewport: &Viewport) {
        let ground = &viewport.scene.ground;
        let lit =
            TileField::new(ground.area, |tile| f32::from(ground.light(tile) == TileLight::Lit && beam.lights(tile)));
        let mut lit = lit.by_rows();
        let mut water = water.by_rows();
        let shadows = Shadows::cast_by(beam, viewport);
        let half_cone = (beam.lens.cone as f32 / 2.0).to_radians();
        let (outer, inner) = if beam.lens.cone >= 360 { (-3.0, -2.0) } else { cone_edge(half_cone) };
        let reach = tiles(beam.lens.reach);
        let halo = tiles(beam.lens.halo);
        let is_blocks = viewport.is_blocks();
        // The node that shows a tile's middle may lie a little way from it. There, the rule is still at least `middle`
        // on a lit tile, and at most `dark` on an unlit one.
        let middle = if is_blocks { (1.0 - 0.5 * viewport.projection.scale.pixel()).powi(2) } else { 0.8 };
        let dark = 1.0 - middle;
        self.grid.each_around(beam.at, beam.farthest, |index, place| {
            let rule = lit.at(place);
            if rule <= 0.0 {
                return;
            }
            let away = place - beam.at;
            let distance = away.length() + 1e-4;
            let ahead = away.dot(beam.gaze) / distance;
            let ahead = if beam.lens.mirror { ahead.abs() } else { ahead };
            let within = |radius: f32| if radius > 0.0 { ramp(radius + 0.7, radius - 1.8, distance) } else { 0.0 };
            let open = (eased(ramp(outer, inner, ahead)) * within(reach)).max(within(halo));
            let rule = if is_blocks { rule } else { rounded(rule, reach.max(halo) - distance) };
            let wetness = ramp(0.4, middle, water.at(place));
            let least = beam.strength_on_ground(beam.farthest, wetness);
            let smooth = open * shadows.passing(away, distance) * beam.strength_on_ground(distance, wetness);
            let strength = smooth.max(least * eased(ramp(dark, middle, rule))) * eased(ramp(dark, 0.56, rule));
            self.light[index] = self.light[index].joined(beam.colour * strength);
        });
    }
}

/// Moves the edge of the lit tiles towards the light's true circle, which a node is `inside` by so many tiles. The
/// middle of a tile stays as it is.
#[inline]
fn rounded(rule: f32, inside: f32) -> f32 {
    let between = 4.0 * rule * (1.0 - rule);
    let push = if inside < 1.3 { (2.5 * inside - 0.2).clamp(-1.0, 1.0) } else { 0.0 };
    rule + 0.3 * push * between * between
}

/// The cosines at which a cone's edge begins and ends.
fn cone_edge(half: f32) -> (f32, f32) {
    (libm::cosf((half + 0.07).min(std::f32::consts::PI)) - 1e-3, libm::cosf((half - 0.16).max(0.0)))
}

/// How far a light gets in each direction, in tiles.
struct Shadows([f32; RAYS]);

impl Shadows {
    fn cast_by(beam: &Beam, viewport: &Viewport) -> Self {
        let mut ends = [f32::from(u8::MAX); RAYS];
        let around = Rect::around(beam.tile, beam.farthest as i32);
        for tile in around.tiles().filter(|&tile| tile != beam.tile && viewport.scene.ground.casts_shadow(tile)) {
            let away = viewport.centre(tile) - beam.at;
            let aside = Place(-away.1, away.0).unit() * TRUNK;
            let first = ray(away - aside) as usize;
            let count = (ray(away + aside) as usize + RAYS - first) % RAYS;
            for at in first..=first + count.min(RAYS / 4) {
                ends[at % RAYS] = ends[at % RAYS].min(away.length());
            }
        }
        Self(ends)
    }

    /// How much light passes the trunks. Three rays make a soft edge, which widens with distance.
    #[inline]
    fn passing(&self, away: Place, distance: f32) -> f32 {
        let first = ray(away) as usize + RAYS;
        let passes = |ray: usize| (self.0[ray % RAYS] + 0.7 - distance).clamp(0.0, 0.7);
        (passes(first - 2) + passes(first) + passes(first + 2)) * (1.0 / 2.1)
    }
}

/// A direction as a number below [`RAYS`]. It grows clockwise like an angle, and costs only a division.
#[inline]
fn ray(away: Place) -> u32 {
    let slant = away.0 / (away.0.abs() + away.1.abs() + 1e-6);
    let turn = if away.1 >= 0.0 { 1.0 - slant } else { 3.0 + slant };
    (turn * (RAYS / 4) as f32) as u32 % RAYS as u32
}
