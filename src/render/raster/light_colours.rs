//! The colours of the lights, and the player's glow.

use super::bitmap::Bitmap;
use super::noise::{ramp, white_noise};
use super::rgb::{Illumination, Rgb};
use super::viewport::Viewport;
use crate::grid::Studs;
use crate::render::scene::LightOwner;

pub const LANTERN: Rgb = Rgb(255, 220, 150);
/// The light of a lantern that a creature carries.
const EERIE: Rgb = Rgb(170, 255, 214);
pub const OIL: Rgb = Rgb(255, 178, 48);
/// How much of a friend's colour their light has.
const FRIEND_TINT: f32 = 0.62;
const GUTTERING: Rgb = Rgb(255, 150, 72);
const FLASH: Rgb = Rgb(240, 244, 255);
const GLOW: Rgb = Rgb(255, 196, 130);
/// Starlight turns to this colour as dread rises in the dark.
const DREAD_TINT: Rgb = Rgb(170, 90, 255);
const STARLIGHT: Rgb = Rgb(140, 176, 255);

pub fn lantern_colour(owner: LightOwner, viewport: &Viewport) -> Rgb {
    match owner {
        LightOwner::Player => flame_colour(viewport),
        LightOwner::Friend(colour) => {
            let tinted = LANTERN.towards(colour.into(), FRIEND_TINT);
            tinted.times(256.0 / f32::from(tinted.0.max(tinted.1).max(tinted.2)))
        }
        LightOwner::Lamp => LANTERN,
        LightOwner::Creature => EERIE,
    }
}

/// A guttering flame reddens and shivers, and one that has just been uncovered flares.
fn flame_colour(viewport: &Viewport) -> Rgb {
    let lights = &viewport.scene.lights;
    if let Some(flash) = lights.flash {
        return LANTERN.towards(FLASH, flash);
    }
    let low = lights.guttering;
    let flare = if viewport.scene.flicker { lights.flare } else { 0.0 };
    let shiver = if low > 0.0 { (0.06 + 0.14 * low) * white_noise(viewport.beat(4), 0, 21).powi(2) } else { 0.0 };
    LANTERN.towards(GUTTERING, low).towards(Rgb::WHITE, 0.5 * flare).times(1.0 - shiver)
}

/// The dim light all around the player: spill from the lantern, or starlight when it is shut.
#[derive(Clone, Copy, Default)]
pub struct Glow {
    pub colour: Rgb,
    pub radius: Studs,
    strength: f32,
    /// The fraction of the radius that has full strength.
    core: f32,
}

impl Glow {
    pub fn of(viewport: &Viewport) -> Self {
        let lights = &viewport.scene.lights;
        let radius = lights.glow_radius;
        if !lights.is_shuttered {
            return Self { colour: GLOW, radius, strength: 0.4, core: 0.1 };
        }
        // Only a few steps, because each one repaints the whole glow.
        let adjusted = (lights.dark_adaptation * 6.0).floor() / 6.0;
        let dread = f32::from(lights.dread / 10) / 10.0;
        let colour = STARLIGHT.towards(DREAD_TINT, dread);
        Self { colour, radius, strength: 0.2 + 0.5 * adjusted * adjusted, core: 0.1 + 0.5 * adjusted }
    }

    /// The strength at a fraction of the radius.
    pub fn at(self, part: f32) -> f32 {
        self.strength * ramp(1.0, self.core, part)
    }
}

/// With the lantern shut the player sees no colour, except where a flame lights the ground.
pub fn desaturate_night_vision(bitmap: &mut Bitmap, lights: &[Illumination], viewport: &Viewport) {
    if !viewport.scene.lights.is_shuttered {
        return;
    }
    let glow = Glow::of(viewport);
    let (columns, rows) = bitmap.around(viewport.player, viewport.pixels(glow.radius + Studs::TILE) as i32 + 1);
    for dot in rows.flat_map(|y| columns.clone().map(move |x| (x, y))) {
        let Some([red, _, blue]) = bitmap.index(dot).map(|index| lights[index].map(i32::from)) else { continue };
        // The bluer the light, the stronger the effect.
        bitmap
            .change(dot, |under| under.blend(under.moonlit(glow.colour).times(1.9), (4 * (blue - red)).clamp(0, 236)));
    }
}
