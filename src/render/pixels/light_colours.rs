//! The colours of the lights, the player's glow, and the shining oil flasks.

use super::bitmap::Bitmap;
use super::noise::{ramp, white_noise};
use super::rgb::{Illumination, Rgb};
use super::sprite::Sprite;
use super::viewport::Viewport;
use crate::grid::{Studs, Ticks};
use crate::render::screen_effects;

pub const LANTERN: Rgb = Rgb(255, 220, 150);
/// The light of a lantern that a creature carries.
pub const EERIE: Rgb = Rgb(170, 255, 214);
pub const OIL: Rgb = Rgb(255, 178, 48);
const GUTTERING: Rgb = Rgb(255, 150, 72);
const FLASH: Rgb = Rgb(240, 244, 255);
const GLOW: Rgb = Rgb(255, 196, 130);
/// Starlight turns to this colour as dread rises in the dark.
const DREAD_TINT: Rgb = Rgb(170, 90, 255);
const STARLIGHT: Rgb = Rgb(140, 176, 255);

/// The cone's colour. A flame that gutters reddens and shivers, and one that has just been uncovered flares.
pub fn colour(port: &Viewport) -> Rgb {
    let view = &port.view;
    let low = screen_effects::guttering(&port.view);
    let since_opened = view.flame().shutter.opened_at.map_or(f32::MAX, |at| (view.now() - at).0 as f32);
    if let Some(lasts) = view.stats().flash {
        let spent = view.flame().shutter.shut_from.filter(|&end| view.now() < end).map(|end| (end - view.now()).0);
        return LANTERN.towards(FLASH, spent.map_or(1.0, |left| ramp(0.0, lasts.0 as f32, left as f32)));
    }
    let flare = if port.flicker { ramp(6.0, 0.0, since_opened) } else { 0.0 };
    let shiver = if low > 0.0 { (0.06 + 0.14 * low) * white_noise(port.beat(4), 0, 21).powi(2) } else { 0.0 };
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
    pub fn of(port: &Viewport) -> Self {
        let view = &port.view;
        let radius = port.view.glow();
        if !view.is_shuttered() {
            return Self { colour: GLOW, radius, strength: 0.4, core: 0.1 };
        }
        // Only a few steps, because each one repaints the whole glow.
        let adjusted = (screen_effects::dark_adaptation(view) * 6.0).floor() / 6.0;
        let dread = if view.is_dark_too_long() { f32::from(view.me().vitals.dread / 10) / 10.0 } else { 0.0 };
        let colour = STARLIGHT.towards(DREAD_TINT, dread);
        Self { colour, radius, strength: 0.2 + 0.5 * adjusted * adjusted, core: 0.1 + 0.5 * adjusted }
    }

    /// The strength at a fraction of the radius.
    pub fn at(self, part: f32) -> f32 {
        self.strength * ramp(1.0, self.core, part)
    }
}

/// With the lantern shut the player sees no colour, except where a flame lights the ground.
pub fn desaturate_night_vision(bitmap: &mut Bitmap, lights: &[Illumination], port: &Viewport) {
    if !port.view.is_shuttered() {
        return;
    }
    let glow = Glow::of(port);
    let (columns, rows) = bitmap.around(port.player, port.pixels(glow.radius + Studs::TILE) as i32 + 1);
    for dot in rows.flat_map(|y| columns.clone().map(move |x| (x, y))) {
        let Some([red, _, blue]) = bitmap.index(dot).map(|index| lights[index].map(i32::from)) else { continue };
        // The bluer the light, the stronger the effect.
        bitmap
            .change(dot, |under| under.blend(under.moonlit(glow.colour).times(1.9), (4 * (blue - red)).clamp(0, 236)));
    }
}

/// Each flask has a halo, which shows over trees and unknown ground too.
pub fn draw_flasks(bitmap: &mut Bitmap, port: &Viewport) {
    let flask = Sprite::named("oil", Ticks(port.beat(1) as u32), port.palette, None).zoomed(port.zoom());
    let breath = [0.0, 0.06, 0.1, 0.06][port.beat(12) as usize % 4];
    for dot in port.view.flasks().map(|at| port.dot(at)) {
        let haze = |under: Rgb, part: f32| under.plus(OIL.times((0.42 + breath) * (1.0 - part).powi(2)));
        bitmap.change_disc(dot, 5.0 * port.zoom() as f32 + port.scale as f32 / 2.0, haze);
        flask.draw(bitmap, dot);
    }
}
