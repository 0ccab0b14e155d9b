//! The lights of a frame: each lantern's beam, the player's glow, fires and flasks, and how they fall on a figure.

use woodlands_core::common::Lens;
use woodlands_core::grid::{Patch, Tile};
use woodlands_game::client::TileLight;

use super::noise::{Noise, ramp, stepped, white_noise};
use super::projection::Place;
use super::rgb::{Light, Rgb};
use super::viewport::{Viewport, tiles};
use crate::render::scene::LightOwner;

pub const LANTERN: Light = Rgb(255, 208, 132).light();
pub const OIL: Light = Rgb(255, 170, 48).light();
pub const FIRE: Light = Rgb(255, 136, 58).light();
/// The light of a lantern that a creature carries.
const EERIE: Light = Rgb(176, 255, 200).light();
const GUTTERING: Light = Rgb(255, 150, 72).light();
const FLASH: Light = Rgb(240, 244, 255).light();
const STARLIGHT: Light = Rgb(176, 206, 255).light();
/// Starlight turns to this colour as dread rises in the dark.
const DREAD: Light = Rgb(214, 120, 255).light();
/// The even light of the editor.
pub const DAYLIGHT: Light = Light(1.2, 1.15, 1.05);
/// How much of a friend's colour their light has.
const FRIEND_TINT: f32 = 0.55;
/// A beam's strength at its far end and at the lantern.
const FAR: f32 = 0.82;
const NEAR: f32 = 1.45;
/// The ground at the far end gets this share, because the light only grazes it.
const GRAZING: f32 = 0.46;

/// A lantern, as one frame shows it.
#[derive(Clone, PartialEq)]
pub struct Beam {
    pub at: Place,
    pub tile: Tile,
    pub gaze: Place,
    pub lens: Lens,
    lit: Patch,
    pub colour: Light,
    /// In tiles.
    pub farthest: f32,
    grazing: f32,
}

impl Beam {
    #[inline]
    pub fn lights(&self, tile: Tile) -> bool {
        self.lit.contains(self.tile, tile)
    }

    #[inline]
    pub fn strength(&self, distance: f32) -> f32 {
        let far = FAR + 0.5 * self.blueness();
        far + (NEAR - far) * ramp(self.farthest, 0.0, distance).powi(2)
    }

    /// Water shines evenly, since it throws back more of a grazing light. `wetness` is 1 there, and 0 on land.
    #[inline]
    pub fn strength_on_ground(&self, distance: f32, wetness: f32) -> f32 {
        let grazing = (self.grazing + 6.0 * self.blueness()).min(1.0);
        let land = self.strength(distance) * (grazing + (1.0 - grazing) * ramp(self.farthest - 1.5, 2.0, distance));
        land + (self.strength(0.62 * self.farthest) - land) * wetness
    }

    /// A blue light fades less, or its far end would look like moonlight.
    #[inline]
    fn blueness(&self) -> f32 {
        (self.colour.2 - LANTERN.2).clamp(0.0, 1.0)
    }
}

/// A light that shines all round, and casts no shadows.
#[derive(Clone, Copy, PartialEq)]
pub struct Pool {
    pub at: Place,
    pub radius: f32,
    pub colour: Light,
    /// The part of the radius that has its full strength.
    core: f32,
}

impl Pool {
    #[inline]
    pub fn strength(&self, distance: f32) -> f32 {
        let left = ramp(self.radius, self.core * self.radius, distance);
        left * (0.35 + 0.65 * left)
    }
}

/// The light on the two sides of something that stands up.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Sides {
    pub west: Light,
    pub east: Light,
    /// The same light as one, and the way to it.
    pub all: Light,
    pub towards: Place,
}

impl Sides {
    pub fn even(light: Light) -> Self {
        Self { west: light * 0.6, east: light * 0.6, all: light, towards: Place(-0.5, 1.0) }
    }

    /// Adds a light that lies in some direction. One to the south falls on the front, and so on both sides.
    pub fn add(&mut self, light: Light, towards: Place) {
        let Place(east, south) = towards.unit();
        let share = |facing: f32| (0.45 + 0.55 * facing + 0.2 * south).max(0.0);
        self.west = self.west.joined(light * share(-east));
        self.east = self.east.joined(light * share(east));
        self.all = self.all.joined(light);
        self.towards = self.towards + Place(east, south) * light.brightness();
    }
}

#[derive(Clone, Default, PartialEq)]
pub struct Lights {
    pub beams: Vec<Beam>,
    pub pools: Vec<Pool>,
    /// With the lantern shut, the player sees the ground nearby without its colours.
    pub starlight: Option<Pool>,
    pub is_daylight: bool,
}

impl Lights {
    pub fn of(viewport: &Viewport) -> Self {
        let scene = viewport.scene;
        let beams = scene.lights.lanterns.iter().filter_map(|&(lantern, owner)| {
            let lens = lantern.lens();
            let gaze = lantern.gaze()?.vector();
            Some(Beam {
                at: viewport.place(lantern.at()),
                tile: lantern.tile(),
                gaze: Place(gaze.x as f32, gaze.y as f32).unit(),
                lens,
                lit: *lantern.lit(),
                colour: lantern_colour(owner, viewport),
                farthest: tiles(lens.reach.max(lens.halo)).min(Patch::RADIUS as f32) + 1.0,
                // In blocks a steeper fade would cost too many bytes at each step.
                grazing: if viewport.is_blocks() { 1.0 } else { GRAZING },
            })
        });
        let fires = scene.objects.campfires.iter().map(|fire| {
            let flicker = Noise::shared().at(viewport.slow_time() * 3.0, (fire.tile.col % 64) as f32);
            // In blocks a strong flicker would repaint the whole pool.
            let strength = 1.7 + (flicker - 0.5) * if viewport.is_blocks() { 0.08 } else { 0.36 };
            Pool {
                at: viewport.centre(fire.tile),
                radius: tiles(fire.radius) + 2.0,
                colour: FIRE * strength,
                core: 0.05,
            }
        });
        let flask = |&at| Pool { at: viewport.place(at), radius: 2.5, colour: OIL * 0.7, core: 0.0 };
        let mut pools: Vec<Pool> = fires.chain(scene.objects.flasks.iter().map(flask)).collect();
        let radius = tiles(scene.lights.glow_radius) + 0.7;
        let starlight = scene.lights.is_shuttered.then(|| {
            // Only a few steps, because each one repaints the whole glow.
            let adjusted = stepped(scene.lights.dark_adaptation, 6.0);
            let colour = STARLIGHT.towards(DREAD, f32::from(scene.lights.dread / 10) / 10.0);
            let colour = colour * (0.4 + 1.1 * adjusted * adjusted);
            Pool { at: viewport.player, radius, colour, core: 0.1 + 0.5 * adjusted }
        });
        if starlight.is_none() && !scene.lights.daylight {
            pools.push(Pool { at: viewport.player, radius, colour: Light(0.72, 0.52, 0.3), core: 0.1 });
        }
        pools.retain(|pool| viewport.projection.shows(pool.at, pool.radius + 2.0));
        Self { beams: beams.collect(), pools, starlight, is_daylight: scene.lights.daylight }
    }

    /// The light on what stands at a place. On an unlit tile, it catches some light from the lit tiles beside it.
    pub fn on(&self, place: Place, viewport: &Viewport) -> Sides {
        if self.is_daylight {
            return Sides::even(DAYLIGHT);
        }
        let mut sides = Sides::default();
        let tile = viewport.tile(place);
        for beam in &self.beams {
            let towards = beam.at - place;
            if towards.dot(towards) < (beam.farthest + 1.5).powi(2) {
                let is_lit = |tile: Tile| beam.lights(tile) && viewport.scene.ground.light(tile) == TileLight::Lit;
                let beside = || tile.block().filter(|&near| is_lit(near)).count().min(3) as f32;
                let share = if is_lit(tile) { 1.0 } else { 0.1 * beside() };
                sides.add(beam.colour * (share * beam.strength(towards.length())), towards);
            }
        }
        for (pool, share) in self.pools.iter().map(|it| (it, 1.0)).chain(self.starlight.iter().map(|it| (it, 0.3))) {
            let towards = pool.at - place;
            if towards.dot(towards) < (1.3 * pool.radius).powi(2) {
                sides.add(pool.colour * (share * pool.strength(towards.length() / 1.3)), towards);
            }
        }
        sides
    }
}

fn lantern_colour(owner: LightOwner, viewport: &Viewport) -> Light {
    match owner {
        LightOwner::Player => flame_colour(viewport),
        LightOwner::Friend(colour) => {
            let tinted = LANTERN.towards(colour.into(), FRIEND_TINT);
            tinted * (1.0 / tinted.0.max(tinted.1).max(tinted.2))
        }
        LightOwner::Lamp => LANTERN.towards(FIRE, 0.4),
        LightOwner::Creature => EERIE,
    }
}

/// A guttering flame reddens and shivers, and one that has just been uncovered flares.
fn flame_colour(viewport: &Viewport) -> Light {
    let lights = &viewport.scene.lights;
    if let Some(flash) = lights.flash {
        return LANTERN.towards(FLASH, flash);
    }
    let low = lights.guttering;
    let flare = if viewport.scene.flicker { lights.flare } else { 0.0 };
    let gust = white_noise(viewport.scene.beat(4) as i32, 0, 21).powi(2);
    let shiver = if low > 0.0 { (0.06 + 0.14 * low) * gust } else { 0.0 };
    LANTERN.towards(GUTTERING, low).towards(Light::WHITE, 0.5 * flare) * (1.0 - shiver)
}
