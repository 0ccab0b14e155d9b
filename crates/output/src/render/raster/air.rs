//! What lies over the ground and the trees: mist, fog, moonlight, the light of the way out, and darkness closing in.

use woodlands_core::common::Ground;
use woodlands_core::grid::{Direction, Tile};
use woodlands_core::level::{Weather, WeatherPhase};

use super::bitmap::Bitmap;
use super::coarse_grid::{Tint, wash, wash_around};
use super::lightmap::Lightmap;
use super::lights::Lights;
use super::noise::{Noise, Scatter, eased, ramp, stepped};
use super::projection::Place;
use super::rgb::{Light, Rgb};
use super::stroke::Stroke;
use super::tile_field::TileField;
use super::viewport::{Viewport, tiles};
use crate::render::scene::MIN_VIGNETTE_RADIUS;

const FOG: Light = Rgb(58, 70, 86).light();
const FULL_MOON: Light = Light(1.5, 1.75, 2.05);
const DAWN: Light = Rgb(255, 214, 168).light();
/// How far the light of the way out spreads, in tiles.
const DAWN_REACH: f32 = 9.0;
/// The depth of the rim between the Mindcontroller's darkness and the clear middle, in tiles.
const DARKNESS_RIM: f32 = 3.0;

#[derive(Clone, Default, PartialEq)]
pub struct Air {
    /// How far a lantern reaches, if there is fog.
    fog: Option<f32>,
    /// How far the moon is out, from 0 to 1.
    moon: f32,
    /// The radius that the Mindcontroller's darkness leaves clear.
    darkness: Option<f32>,
    red_edges: Vec<(Direction, i32)>,
    /// The colours of those two.
    mind: Light,
    danger: Light,
    /// The known tiles of the way out.
    goal: Vec<Tile>,
}

impl Air {
    pub fn of(viewport: &Viewport) -> Self {
        let scene = viewport.scene;
        let weather = &scene.weather;
        let clear = tiles(MIN_VIGNETTE_RADIUS);
        let widest = (size(viewport).length() / 2.0).max(clear);
        Self {
            fog: (weather.kind == Some(Weather::Fog)).then(|| tiles(weather.fog_reach)),
            moon: match weather.phase.filter(|_| weather.kind == Some(Weather::Moon)) {
                Some(WeatherPhase::Full) => 1.0,
                Some(WeatherPhase::Going) => 0.55,
                Some(WeatherPhase::Coming) => 0.3,
                _ => 0.0,
            },
            darkness: scene
                .effects
                .vignette
                .map(|strength| stepped(clear + (widest - clear) * (1.0 - strength as f32).powi(2), 4.0)),
            red_edges: scene.effects.red_edges.clone(),
            mind: Light::from(viewport.palette.mind),
            danger: Light::from(viewport.palette.danger).vivid(),
            goal: scene.ground.tiles_of(Ground::Goal).collect(),
        }
    }

    pub fn draw(&self, bitmap: &mut Bitmap, lights: &Lights, map: &Lightmap, mist: Light, viewport: &Viewport) {
        draw_lamps_haze(bitmap, lights, viewport);
        self.draw_way_out(bitmap, viewport);
        // In blocks, whatever does not scroll with the ground costs bytes at every step.
        let has_depth = !viewport.is_blocks() && !viewport.scene.lights.daylight;
        let is_plain = self.fog.is_none() && self.moon <= 0.0 && self.darkness.is_none() && self.red_edges.is_empty();
        if is_plain && !has_depth {
            return;
        }
        let corner = viewport.projection.place((0, 0));
        let size = size(viewport);
        let to_edges = Place(2.0 / size.0, 2.0 / size.1);
        let time = viewport.slow_time();
        wash(bitmap, &map.mist_grid, |index, place| {
            let light = map.light_at(place);
            let thickness = map.mist[index];
            let inside = place - corner;
            let mut tint = Tint::CLEAR;
            if has_depth {
                let outwards = Place(inside.0 * to_edges.0 - 1.0, inside.1 * to_edges.1 - 1.0);
                let vignette = 1.1 - 0.26 * outwards.dot(outwards);
                tint.factor = Light::grey(vignette);
                tint.term = (mist * (0.42 * thickness * thickness) + light * (0.015 + 0.075 * thickness)) * vignette;
            }
            if !is_plain {
                tint = self.weather(tint, place, light, thickness, viewport);
                tint = self.dread(tint, place, time, viewport);
                tint.term += self.red_glow(inside, size, time, viewport);
            }
            tint
        });
        if let Some(radius) = self.darkness {
            self.draw_eyes(bitmap, radius + 1.4 * DARKNESS_RIM, viewport);
        }
    }

    /// The moon silvers all but the lantern's light. Fog lies in banks, and is thin near the player.
    #[inline]
    fn weather(&self, mut tint: Tint, place: Place, light: Light, thickness: f32, viewport: &Viewport) -> Tint {
        if self.moon > 0.0 {
            let share = self.moon * ramp(0.8, 0.0, light.brightness()) * (1.0 - 0.35 * thickness);
            tint.factor = tint.factor * Light::WHITE.towards(FULL_MOON, share);
            tint.term += FULL_MOON * (0.012 * share);
        }
        let Some(reach) = self.fog else { return tint };
        let depth =
            (0.2 + 0.8 * ramp(0.3 * reach, 1.3 * reach, (place - viewport.player).length())) * (0.2 + 0.55 * thickness);
        let depth = if viewport.is_blocks() { stepped(0.75 * depth, 9.0) } else { depth };
        tint.veiled(FOG * tint.factor.0 + light * 0.3, depth)
    }

    /// The darkness has fingers, which reach in and draw back.
    #[inline]
    fn dread(&self, tint: Tint, place: Place, time: f32, viewport: &Viewport) -> Tint {
        let Some(radius) = self.darkness else { return tint };
        let away = place - viewport.player;
        let round = away.unit() * 5.0;
        let fingers = Noise::shared().at(round.0 + 0.4 * time, round.1 + 0.2 * away.length());
        let depth = ramp(0.0, DARKNESS_RIM, away.length() - radius - 1.6 * (fingers - 0.3));
        let depth = if viewport.is_blocks() { stepped(depth, 4.0) } else { depth };
        tint.veiled(self.mind * (0.03 + 0.3 * (1.0 - depth)), (1.3 * depth).min(1.0))
    }

    /// A ragged glow along each side or corner that danger comes from.
    #[inline]
    fn red_glow(&self, inside: Place, size: Place, time: f32, viewport: &Viewport) -> Light {
        let mut glow = 0.0;
        for &(side, depth) in &self.red_edges {
            let (inset, along) = match side.offset() {
                (-1, _) => (inside.0, inside.1),
                (1, _) => (size.0 - inside.0, inside.1),
                (_, -1) => (2.0 * inside.1, inside.0),
                _ => (2.0 * (size.1 - inside.1), inside.0),
            };
            let depth = 2.0 * depth as f32;
            if inset < depth {
                let reach = depth * (0.6 + 0.4 * Noise::shared().at(0.6 * along, 1.5 * time));
                glow += ramp(reach, 0.0, inset).powi(2);
            }
        }
        self.danger * (0.36 * if viewport.is_blocks() { stepped(glow, 6.0) } else { glow })
    }

    /// Pairs of eyes open and close beyond `radius`.
    fn draw_eyes(&self, bitmap: &mut Bitmap, radius: f32, viewport: &Viewport) {
        const PAIRS: i32 = 26;
        let size = size(viewport);
        for pair in 0..PAIRS {
            let age = viewport.slow_time() * 0.4 + pair as f32 / PAIRS as f32;
            let mut scatter = Scatter::new(pair, age as i32, 6);
            let away = scatter.offset(size.0 / 2.0, size.1 / 2.0);
            let open = ramp(0.5, 0.3, (age.fract() - 0.5).abs());
            let gap = if viewport.is_blocks() { viewport.projection.scale.pixel() } else { scatter.between(0.16, 0.3) };
            for side in [-gap, gap].into_iter().filter(|_| away.length() > radius) {
                let eye = viewport.player + away + Place(side, 0.0);
                let slit = Stroke::new(eye, eye + Place(0.6 * side, -0.25 * gap), 0.3 * gap * open, 0.01);
                bitmap.stroke(slit, self.mind * 0.7, open);
            }
        }
    }

    /// Daylight breaks through where the trees end, and falls in shafts.
    fn draw_way_out(&self, bitmap: &mut Bitmap, viewport: &Viewport) {
        let Some(&middle) = self.goal.get(self.goal.len() / 2) else { return };
        let is_goal = |tile: Tile| f32::from(viewport.scene.ground.at(tile) == Some(Ground::Goal));
        let threshold = TileField::new(viewport.scene.ground.area, is_goal);
        let centre = viewport.centre(middle);
        let time = viewport.slow_time();
        let is_blocks = viewport.is_blocks();
        let reach = self.goal.iter().map(|&tile| (viewport.centre(tile) - centre).length()).fold(0.0, f32::max);
        wash_around(bitmap, centre, reach + DAWN_REACH, |away| {
            let nearness = ramp(reach + DAWN_REACH, 0.0, away.length());
            let from_sun = (away - Place(5.0, -2.5)).unit();
            let shafts =
                if is_blocks { 0.5 } else { Noise::shared().at(16.0 * from_sun.1 + 9.0 * from_sun.0, 0.25 * time) };
            let glow = nearness * nearness * (0.3 + 0.75 * shafts);
            let glow = if is_blocks { stepped(glow, 10.0) } else { glow };
            let tint = Tint { factor: Light::WHITE + DAWN * (0.25 * glow), term: DAWN * (0.55 * glow), is_sign: false };
            tint.veiled(DAWN * 1.15, 0.55 * eased(threshold.at(centre + away)))
        });
    }
}

/// The mist glows round a lamp. This rounds the few whole tiles that it lights.
fn draw_lamps_haze(bitmap: &mut Bitmap, lights: &Lights, viewport: &Viewport) {
    const WIDEST: f32 = 7.0;
    for lamp in lights.beams.iter().filter(|beam| beam.lens.halo > beam.lens.reach && beam.farthest <= WIDEST) {
        let radius = lamp.farthest + 1.0;
        wash_around(bitmap, lamp.at, radius, |away| {
            let part = away.length() / radius;
            let glow = eased(ramp(1.0, 0.5, part));
            let glow = if viewport.is_blocks() { stepped(glow, 4.0) } else { glow };
            let rim = 1.0 - 0.5 * glow * eased(ramp(0.15, 0.65, part));
            Tint { factor: Light::grey(rim), term: lamp.colour * (0.15 * glow), is_sign: false }
        });
    }
}

/// The picture's width and height in tiles.
fn size(viewport: &Viewport) -> Place {
    let projection = viewport.projection;
    projection.place((projection.width, projection.height)) - projection.place((0, 0))
}
