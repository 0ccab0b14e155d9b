//! Draws the tells that show how far a creature sees, hears or feels.

use woodlands_core::common::{CreatureSight, Ink};

use super::bitmap::Bitmap;
use super::coarse_grid::{Tint, wash_around};
use super::noise::{Noise, eased, ramp, stepped};
use super::projection::Place;
use super::rgb::{Light, Rgb};
use super::stroke::Stroke;
use super::tell_area::TellArea;
use super::tile_field::TileField;

const PALE: Light = Rgb(206, 226, 236).light();

/// A pale light lies on all the open ground that the creature sees, so each trunk's shadow shows as a safe place.
pub fn stare(bitmap: &mut Bitmap, tell_area: &TellArea, sight: &CreatureSight, ink: Ink) {
    let viewport = tell_area.viewport;
    let ground = &viewport.scene.ground;
    let (hue, strength) = match ink {
        Ink::Danger => (PALE, 1.0),
        Ink::Warning => (PALE.towards(Light::from(viewport.palette.warning).vivid(), 0.2), 0.55),
        _ => (PALE, 0.28),
    };
    let lit = tell_area.lamplight();
    let seen = TileField::new(ground.area, |tile| f32::from(sight.has_in_view(tile) && !ground.casts_shadow(tile)));
    let noise = Noise::shared();
    let is_blocks = viewport.is_blocks();
    let time = viewport.time();
    wash_around(bitmap, tell_area.centre, tell_area.radius + 1.0, |away| {
        let distance = away.length();
        // Half way between two tiles, the light still has most of its strength.
        let open = ramp(0.3, 0.55, seen.at(tell_area.centre + away)).min(ramp(
            tell_area.radius + 0.3,
            tell_area.radius,
            distance,
        ));
        if open <= 0.0 {
            return Tint::CLEAR;
        }
        let open = if is_blocks { stepped(open, 1.0) } else { open };
        let round = away * (9.0 / (distance + 0.01));
        let rays = if is_blocks { 0.5 } else { ramp(0.2, 0.8, noise.at(round.0 + 0.3 * time, round.1)) };
        let near = stepped(ramp(tell_area.radius, 0.0, distance), if is_blocks { 3.0 } else { 200.0 });
        let is_outline =
            viewport.shows_ranges && (distance > tell_area.radius - 0.35 || seen.at(tell_area.centre + away) < 0.8);
        let glare = strength * (0.45 + 0.3 * rays + 0.55 * near);
        // It shows each stone and blade in the dark, and bleaches a lantern's warmth.
        let lit = stepped(lit.at(tell_area.centre + away), if is_blocks { 2.0 } else { 200.0 });
        let factor = Light::WHITE.towards(Light(2.7, 1.8, 1.7).towards(Light(0.55, 0.68, 1.1), lit), glare);
        Tint::sign(factor, hue * (0.04 + 0.16 * glare + if is_outline { 0.3 } else { 0.0 }), open)
    });
}

/// The ground shivers as far as the player's steps can be heard, in ripples that run in to the ear. It is still and
/// grey while they creep.
pub fn earshot(bitmap: &mut Bitmap, tell_area: &TellArea, is_quiet: bool) {
    let viewport = tell_area.viewport;
    let hue = Light::from(if is_quiet { viewport.palette.quiet } else { viewport.palette.warning });
    let strength = if tell_area.tell.is_seen { 1.0 } else { 0.65 };
    let time = viewport.time();
    let is_blocks = viewport.is_blocks();
    tell_area.tint(bitmap, |part| {
        let wave = if is_blocks { part + 0.5 * time } else { part * tell_area.radius * 0.8 + 0.9 * time };
        let crest = if is_quiet { 0.0 } else { eased(ramp(0.22, 0.0, (wave.fract() - 0.5).abs())) };
        let glow =
            if is_blocks { 0.12 + 0.08 * stepped(crest * crest, 1.0) } else { 0.06 + part * (0.07 + 0.1 * crest) };
        (Light::grey(0.78), hue * (strength * glow))
    });
    tell_area.ring(bitmap, hue * strength);
}

/// Dust hangs over the known ground on which the creature would feel a player, and rises most thickly at its edge.
pub fn motes(bitmap: &mut Bitmap, tell_area: &TellArea, ink: Ink) {
    let viewport = tell_area.viewport;
    let is_blocks = viewport.is_blocks();
    let hue = Light::from(viewport.palette.ink(ink));
    let strength = if tell_area.tell.is_seen { 1.0 } else { 0.6 };
    tell_area.tint(bitmap, |part| {
        (Light::grey(0.86), hue * (strength * if is_blocks { 0.1 } else { 0.05 + 0.07 * part * part }))
    });
    let mut scatter = tell_area.scatter(11);
    for mote in 0..tell_area.count(if is_blocks { 0.35 } else { 2.2 }) {
        let away = scatter.in_disc(tell_area.radius);
        let start = tell_area.centre + if mote % 3 == 0 { away.unit() * (tell_area.radius - 0.1) } else { away };
        let risen = (0.25 * viewport.time() + scatter.part()).fract();
        let radius = scatter.between(0.02, 0.05);
        if tell_area.shows_at(start) && !viewport.scene.ground.casts_shadow(viewport.tile(start)) {
            let opacity = strength * if is_blocks { 0.55 } else { ramp(0.5, 0.2, (risen - 0.5).abs()) };
            bitmap.stroke(Stroke::spot(start - Place(0.0, 0.7 * risen - 0.2), radius), hue, opacity);
        }
    }
    tell_area.ring(bitmap, hue * strength);
}
