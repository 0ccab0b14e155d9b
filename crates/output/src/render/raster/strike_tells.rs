//! Draws the ground that a creature is about to strike: a shadow that falls on it, grass that is laid flat, or creepers.

use std::f32::consts::TAU;

use woodlands_core::common::Omen;
use woodlands_core::grid::Rect;

use super::bitmap::Bitmap;
use super::noise::{Noise, Scatter, ramp};
use super::projection::Place;
use super::rgb::{Light, Rgb};
use super::stroke::Stroke;
use super::tell_area::TellArea;

const BLACK: Light = Rgb(6, 2, 5).light();
const MOON: Light = Rgb(176, 200, 255).light();
const LEAF_SHADE: Light = Rgb(16, 26, 40).light();
const STRAW: Light = Rgb(184, 206, 150).light();
const BARB: Light = Rgb(226, 208, 190).light();

/// The right half of the thing that drops, seen against the moon. Each point has a radius, and the whole is 1 wide.
const BODY: [&[(f32, f32, f32)]; 3] = [
    &[(0.02, -0.4, 0.07), (0.0, -0.2, 0.045), (0.05, 0.02, 0.12), (0.0, 0.17, 0.04), (0.0, 0.3, 0.1), (0.0, 0.5, 0.02)],
    &[(0.1, 0.04, 0.06), (0.52, -0.14, 0.034), (0.5, 0.36, 0.024)],
    &[(0.04, -0.38, 0.06), (0.42, -0.36, 0.034), (0.34, -0.68, 0.02)],
];
/// A hand and a foot: the place, the way that the claws point, and their length.
const HANDS: [(Place, f32, f32); 2] = [(Place(0.5, 0.36), 2.95, 0.52), (Place(0.34, -0.68), 0.35, 0.27)];

/// `grown` runs up to 1 as the strike comes nearer.
pub fn draw(bitmap: &mut Bitmap, tell_area: &TellArea, hue: Light, omen: Omen, grown: f32) {
    match omen {
        Omen::Shadow => falling_shadow(bitmap, tell_area, hue, grown),
        Omen::FullShadow => falling_shadow(bitmap, tell_area, hue, 1.0),
        Omen::Trampling => flattened_grass(bitmap, tell_area),
        Omen::Creepers => creepers(bitmap, tell_area, hue, grown),
    }
    tell_area.ring(bitmap, hue);
}

/// The boughs part, the moon comes through them, and in its light the shadow of what is up there spreads its arms.
fn falling_shadow(bitmap: &mut Bitmap, tell_area: &TellArea, hue: Light, grown: f32) {
    let viewport = tell_area.viewport;
    let is_blocks = viewport.is_blocks();
    let lit = tell_area.lamplight();
    // In blocks it lies still, so that few cells change.
    let shake = if is_blocks { 0.0 } else { Noise::shared().at(7.0 * viewport.time(), 0.0) - 0.5 };
    tell_area.tint_by_place(bitmap, |away| {
        let gap = ramp(0.3, 0.55, Noise::shared().at(2.2 * away.0 + 0.5 * shake, 2.8 * away.1));
        let gap = if is_blocks { 1.3 } else { gap.max(ramp(0.75, 0.3, away.length() / (tell_area.radius + 0.01))) };
        // The moon is brighter than the dark, and colder and dimmer than a lantern.
        let moonlight = Light(2.0, 1.6, 1.5).towards(Light(0.36, 0.46, 0.76), lit.at(tell_area.centre + away));
        (moonlight * (0.3 + 0.7 * gap), MOON * (0.13 + 0.08 * gap))
    });
    let shadow = BLACK + hue.vivid() * 0.08;
    if !is_blocks {
        boughs(bitmap, tell_area, shake);
    }
    let size = tell_area.radius * grown;
    let mut limb = |from: Place, to: Place, first: f32, last: f32| {
        for side in [-1.0, 1.0] {
            let placed =
                |at: Place| tell_area.centre + Place(side * at.0 + 0.16 * at.1, at.1 - 0.16 * side * at.0) * size;
            let stroke = |blur: f32| Stroke::new(placed(from), placed(to), first * size + blur, last * size + blur);
            if !is_blocks {
                bitmap.stroke(stroke(0.07), shadow, 0.3);
            }
            bitmap.stroke(stroke(0.0), shadow, 0.92);
        }
    };
    for ends in BODY.iter().flat_map(|path| path.windows(2)) {
        limb(Place(ends[0].0, ends[0].1), Place(ends[1].0, ends[1].1), ends[0].2, ends[1].2);
    }
    let claws: &[f32] = if viewport.projection.scale.down < 4 { &[0.0] } else { &[-0.75, -0.25, 0.25, 0.75] };
    for (hand, angle, length) in HANDS {
        for &spread in claws {
            let angle = angle + spread * (0.4 + 0.6 * grown) + 0.15 * shake;
            let knuckle = hand + Place::heading(angle) * (0.5 * length);
            limb(hand, knuckle, 0.02, 0.015);
            limb(knuckle, knuckle + Place::heading(angle + 0.45) * (0.5 * length), 0.015, 0.002);
        }
    }
}

/// The shadows of leafy twigs fray the edge of the moonlight.
fn boughs(bitmap: &mut Bitmap, tell_area: &TellArea, shake: f32) {
    let mut scatter = tell_area.scatter(0);
    let count = (7.0 * tell_area.radius).min(100.0) as u8;
    for nth in 0..count {
        let angle = (f32::from(nth) + scatter.within(0.4)) * TAU / f32::from(count);
        let root = tell_area.centre + Place::heading(angle) * (tell_area.radius + 0.35);
        let tip = root - Place::heading(angle + scatter.within(0.7) + 0.4 * shake) * scatter.between(0.4, 1.0);
        bitmap.stroke(Stroke::new(root, tip, 0.025, 0.01), LEAF_SHADE, 0.6);
        for _ in 0..7 {
            let at = root.towards(tip, scatter.between(0.1, 1.0)) + scatter.offset(0.16, 0.16);
            bitmap.stroke(Stroke::new(at, at + scatter.offset(0.18, 0.18), 0.075, 0.02), LEAF_SHADE, 0.55);
        }
    }
}

/// Each tuft keeps its root as the creature comes on. It bows at the edge, and further in it lies flat.
fn flattened_grass(bitmap: &mut Bitmap, tell_area: &TellArea) {
    const MOST_TILES: f32 = 8.0;
    const TUFTS: u8 = 6;
    const STALKS: u8 = 4;
    let viewport = tell_area.viewport;
    let is_blocks = viewport.is_blocks();
    tell_area.tint_by_place(bitmap, |away| {
        let part = ramp(0.3 * tell_area.radius, 0.7 * tell_area.radius + 0.01, away.length());
        (Light::grey(0.08 + 0.3 * part), STRAW * (part * if is_blocks { 0.18 } else { 0.11 }))
    });
    if is_blocks {
        return tell_area.rays((4.5 * tell_area.radius).min(100.0) as u8, 0.3, 1.0, |from, to, part| {
            if part > 0.7 {
                bitmap.stroke(Stroke::new(from, to, 0.01, 0.01), STRAW * 0.8, 0.85 * part);
            }
        });
    }
    for tile in Rect::around(tell_area.tell.at.tile(), tell_area.radius.min(MOST_TILES) as i32 + 1).tiles() {
        let mut scatter = Scatter::new(tile.col, tile.row, 1);
        for _ in 0..TUFTS {
            let root = viewport.centre(tile) + scatter.offset(0.5, 0.5);
            let away = root - tell_area.centre;
            let depth = tell_area.radius - away.length();
            let shown = ramp(0.35 * tell_area.radius, 0.8 * tell_area.radius, away.length());
            // It lies in swathes, as a field does after a storm.
            let swathe =
                Noise::shared().at(0.5 * (root + viewport.noise_origin).0, 0.5 * (root + viewport.noise_origin).1);
            let lie = away.unit() + Place(-away.1, away.0).unit() * (2.4 * swathe - 1.2);
            let colour = STRAW * (0.15 + scatter.between(0.15, 0.7) * shown);
            for _ in 0..STALKS {
                let length = scatter.between(0.45, 0.95).min(depth + 0.5);
                let lying = (lie.unit() + scatter.offset(0.25, 0.25)).unit() * (0.5 * length);
                let bow = root + Place(0.0, -0.6 * length).towards(lying, ramp(-0.5, 1.0, depth));
                if depth > 0.0 && shown > 0.0 {
                    bitmap.stroke(Stroke::new(root, bow, 0.014, 0.026), colour * 0.7, shown);
                    bitmap.stroke(Stroke::new(bow, bow + lying, 0.026, 0.006), colour, shown);
                }
            }
        }
    }
}

/// The ground rots, and barbed runners crawl out over it.
fn creepers(bitmap: &mut Bitmap, tell_area: &TellArea, hue: Light, grown: f32) {
    let is_blocks = tell_area.viewport.is_blocks();
    let rot = hue.vivid().towards(Light(0.9, 0.1, 0.4), if is_blocks { 0.4 } else { 0.75 });
    tell_area.tint_by_place(bitmap, |away| {
        let mottle = if is_blocks { 0.7 } else { Noise::shared().at(3.0 * away.0, 3.0 * away.1) };
        (Light::grey(0.45 - 0.4 * mottle), rot * (0.12 + 0.04 * mottle))
    });
    let mut scatter = tell_area.scatter(4);
    let reach = grown * if is_blocks { 1.0 } else { 1.0 + 0.35 / tell_area.radius.max(1.0) };
    tell_area.rays(if is_blocks { 7 } else { 19 }, 1.3, reach, |from, to, part| {
        let radius = 0.11 * (1.25 - part);
        let runner = Stroke::new(from, to, radius, radius - 0.0125);
        if is_blocks {
            return bitmap.stroke(runner, hue * 0.6, 0.9);
        }
        bitmap.stroke(runner, BLACK + rot * 0.09, 0.95);
        let above = Place(0.0, -0.5 * radius);
        bitmap.stroke(
            Stroke::new(from + above, to + above, 0.4 * radius, 0.35 * radius),
            BARB.towards(hue, 0.3) * 0.45,
            0.9,
        );
        let aside = Place(from.1 - to.1, to.0 - from.0).unit() * scatter.within(1.0).signum();
        let barb = to + aside * (radius + scatter.between(0.06, 0.18)) + (to - from) * 0.3;
        bitmap.stroke(Stroke::new(to + aside * radius, barb, 0.026, 0.003), BARB * scatter.between(0.5, 0.95), 0.95);
    });
}
