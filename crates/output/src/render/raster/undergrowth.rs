//! Draws what is lower than a tree: scrub, rocks, tall grass, thorns, bushes and hollow logs.

use super::noise::{Noise, Scatter, ramp};
use super::projection::{Place, Scale};
use super::region_style::RegionStyle;
use super::rgb::{Light, Rgb};
use super::scenery_buffer::{SceneryBuffer, Texel};
use super::stroke::Stroke;

const STONE: Light = Rgb(138, 138, 144).light();
const MOSS: Light = Rgb(72, 96, 48).light();
const BRAMBLE: Light = Rgb(74, 50, 50).light();
const THORN: Light = Rgb(226, 208, 190).light();
const BUSH: Light = Rgb(78, 122, 70).light();
const BARK: Light = Rgb(96, 72, 52).light();
const HEARTWOOD: Light = Rgb(186, 154, 112).light();
const HOLLOW: Light = Rgb(3, 2, 3).light();

/// The points of a curve that sets out at an angle, and turns by `curl` at each step.
fn arc(mut at: Place, mut angle: f32, curl: f32, step: f32) -> impl Iterator<Item = (Place, Place)> {
    std::iter::repeat_with(move || {
        let from = at;
        at = at + Place::heading(angle) * step;
        angle += curl;
        (from, at)
    })
}

/// Dead sticks and ferns, which fill the gaps between trunks so that the forest reads as a wall.
pub fn scrub(style: &RegionStyle, scatter: &mut Scatter, scale: Scale) -> SceneryBuffer {
    let mut buffer = SceneryBuffer::new(scale, 1.3, 1.7);
    let leaves = style.leaves.light().towards(style.grass.0.light(), 0.5);
    if buffer.is_blocks() {
        buffer
            .stroke(Stroke::new(Place(-0.2, -0.2), Place(0.15, scatter.between(-0.6, -0.2)), 0.42, 0.36), leaves * 0.6);
        return buffer;
    }
    for _ in 0..5 {
        let stick =
            arc(scatter.offset(0.35, 0.1), scatter.within(0.5), scatter.within(0.25), scatter.between(0.18, 0.34));
        for ((from, to), radius) in stick.zip([0.04, 0.03, 0.022, 0.014]) {
            buffer.stroke(Stroke::new(from, to, radius, radius - 0.008), BARK * 0.5);
            buffer.stroke(Stroke::new(to, to + scatter.offset(0.2, 0.1) - Place(0.0, 0.12), 0.014, 0.005), BARK * 0.45);
        }
    }
    for _ in 0..8 {
        let angle = scatter.within(0.9);
        let colour = leaves * scatter.between(0.45, 0.95);
        let frond = arc(scatter.offset(0.3, 0.12), angle, 0.24 * angle.signum(), scatter.between(0.08, 0.125));
        for ((from, to), left) in frond.zip((1..8_u8).rev()) {
            let aside = Place(from.1 - to.1, to.0 - from.0).unit() * (0.026 * f32::from(left));
            for tip in [to + aside, to - aside] {
                buffer.dab(Stroke::new(from, tip, 0.026, 0.006), colour, (tip - from).unit() * 0.7);
            }
        }
    }
    buffer
}

/// A boulder with flat faces and moss on its top.
pub fn rock(scatter: &mut Scatter, scale: Scale) -> SceneryBuffer {
    const FACES: u8 = 7;
    let mut buffer = SceneryBuffer::new(scale, 1.1, 1.7);
    let noise = Noise::shared();
    let roughness = if buffer.is_blocks() { 0.0 } else { 1.0 };
    let boulder = (
        Place(scatter.within(0.08), -0.3),
        scatter.between(0.5, 0.58) + 0.5 * scale.pixel(),
        scatter.between(0.9, 1.5),
    );
    for (centre, radius, tallness) in [boulder, (Place(scatter.within(0.45), 0.1), 0.2, 0.8)] {
        let face = |nth: u8| {
            Place::heading((f32::from(nth) + scatter.within(0.35)) * std::f32::consts::TAU / f32::from(FACES))
        };
        let faces: Vec<Place> = (0..FACES).map(face).collect();
        buffer.paint(Stroke::spot(centre, 1.8 * radius), |place, _| {
            let away = (place - centre) * (1.0 / radius);
            let away = Place(away.0, if away.1 < 0.0 { away.1 / tallness } else { away.1 });
            let face =
                faces.iter().copied().fold(faces[0], |best, it| if it.dot(away) > best.dot(away) { it } else { best });
            let grain = roughness * (noise.at(place.0 * 11.0, place.1 * 11.0) - 0.5);
            let out = face.dot(away);
            let slope = if out + 0.25 * grain + 0.2 * away.1 > 0.42 { face * 0.85 } else { Place(0.0, -0.3) };
            let moss = roughness * ramp(0.55, 0.75, noise.at(place.0 * 4.0 + radius * 90.0, place.1 * 5.0));
            let colour = STONE.towards(MOSS, 0.8 * moss) * (0.85 + 0.4 * grain - 0.3 * away.1);
            Texel { colour, slope, glow: 0.0, cover: ramp(0.94 + 0.05 * roughness, 0.93, out) }
        });
    }
    buffer
}

pub fn tall_grass(style: &RegionStyle, scatter: &mut Scatter, scale: Scale) -> SceneryBuffer {
    let mut buffer = SceneryBuffer::new(scale, 1.2, 1.9);
    let reeds = style.reeds.light();
    if buffer.is_blocks() {
        for stalk in 0..scale.down {
            let root = Place((stalk as f32 + 0.25) * scale.pixel() - 0.5, scatter.between(-0.1, 0.25));
            let top = root - Place(0.0, scatter.between(0.5, 1.1));
            buffer.stroke(Stroke::new(root, top, 0.01, 0.01), reeds * scatter.between(0.7, 1.1));
        }
        return buffer;
    }
    for blade in 0..26_u8 {
        let root = Place(scatter.within(0.5), f32::from(blade) / 34.0 - 0.5);
        let colour = reeds * scatter.between(0.55, 1.1);
        let lean = scatter.within(0.2);
        let has_seeds = scatter.chance(0.25);
        for ((from, to), nth) in arc(root, lean, 0.7 * lean + 0.04, scatter.between(0.18, 0.32)).zip(0..4_u8) {
            let part = f32::from(nth) / 4.0;
            let radius = if has_seeds && nth == 3 { 0.042 } else { 0.03 - 0.022 * part };
            buffer.dab(
                Stroke::new(from, to, radius, 0.024 - 0.022 * part),
                colour * (0.4 + 0.9 * part),
                Place(3.0 * lean, -part),
            );
        }
    }
    buffer
}

/// A tangle of canes, higher than the player and wider than its tile, so that several make one wall.
pub fn thorns(scatter: &mut Scatter, scale: Scale) -> SceneryBuffer {
    let mut buffer = SceneryBuffer::new(scale, 1.5, 2.4);
    buffer.dab(Stroke::new(Place(0.0, -0.15), Place(0.0, -0.6), 0.52, 0.42), BRAMBLE * 0.16, Place(0.0, 0.0));
    let is_blocks = buffer.is_blocks();
    let canes = if is_blocks { scale.down } else { 11 };
    for cane in 0..canes {
        let side = if cane % 2 == 0 { 1.0 } else { -1.0 };
        let root = Place(-side * scatter.between(0.0, 0.5), scatter.between(-0.2, 0.25));
        let colour = BRAMBLE * if is_blocks { 1.6 } else { 0.5 + 0.06 * cane as f32 };
        let curve = arc(
            root,
            -side * scatter.between(0.1, 0.5),
            side * scatter.between(0.14, 0.42),
            scatter.between(0.14, 0.21),
        );
        for ((from, to), nth) in curve.zip(0..if is_blocks { 7_u8 } else { 10 }) {
            let radius = 0.06 - 0.0045 * f32::from(nth);
            buffer.stroke(Stroke::new(from, to, radius, radius), colour);
            let outwards = Place(from.1 - to.1, to.0 - from.0).unit() * if nth % 2 == 0 { 1.0 } else { -1.0 };
            if scatter.chance(if is_blocks { 0.22 } else { 0.7 }) {
                let tip = to + outwards * (radius + scatter.between(0.08, 0.17));
                buffer
                    .stroke(Stroke::new(to + outwards * radius, tip, 0.026, 0.003), THORN * scatter.between(0.6, 1.0));
            }
        }
    }
    buffer
}

/// A dome of leaves with a dark gap to crawl into.
pub fn bush(scatter: &mut Scatter, scale: Scale) -> SceneryBuffer {
    let mut buffer = SceneryBuffer::new(scale, 1.3, 1.6);
    let centre = Place(0.0, -0.36);
    if buffer.is_blocks() {
        buffer.stroke(Stroke::new(centre - Place(0.3, 0.0), centre + Place(0.3, 0.0), 0.58, 0.58), BUSH * 1.3);
        buffer.stroke(Stroke::spot(centre - Place(0.0, 0.3), 0.5), BUSH * 1.6);
        buffer.stroke(Stroke::spot(Place(0.0, -0.05), 0.24), BUSH * 0.2);
        return buffer;
    }
    buffer.stroke(Stroke::new(centre - Place(0.2, 0.0), centre + Place(0.2, 0.0), 0.5, 0.5), BUSH * 0.2);
    for _ in 0..170 {
        let away = scatter.in_disc(1.0);
        let at = centre + Place(0.74 * away.0, 0.6 * away.1 - 0.05);
        let is_in_gap = away.0.abs() < 0.3 && away.1 > 0.1;
        if !is_in_gap {
            let tip = at + away * 0.13 + scatter.offset(0.07, 0.07);
            let colour = BUSH * (scatter.between(0.5, 1.1) - 0.25 * away.1);
            buffer.dab(Stroke::new(at, tip, 0.06, 0.012), colour, away * 0.9);
        }
    }
    buffer
}

/// It lies across its tile, with its mouth to the east.
pub fn log(scatter: &mut Scatter, scale: Scale) -> SceneryBuffer {
    let mut buffer = SceneryBuffer::new(scale, 1.5, 1.4);
    let is_blocks = buffer.is_blocks();
    let radius = if is_blocks { 0.36 + 0.7 * scale.pixel() } else { 0.4 };
    let mouth = Place(0.5, if is_blocks { 0.5 * scale.pixel() - 0.25 } else { -0.22 });
    let mouth = if is_blocks {
        buffer.projection.place(buffer.projection.dot(mouth)) + Place(0.25 * scale.pixel(), 0.0)
    } else {
        mouth
    };
    let tail = Place(-0.55, mouth.1 - if is_blocks { 0.0 } else { 0.07 });
    let outline = radius + if is_blocks { 0.0 } else { scale.pixel() };
    buffer.dab(Stroke::new(tail, mouth, 0.88 * outline, outline), BARK * 0.1, Place(0.0, 0.6));
    buffer.bark(
        Stroke::new(tail, mouth, 0.88 * radius, radius),
        BARK * if is_blocks { 1.4 } else { 1.0 },
        Place(2.0, 16.0),
    );
    if !is_blocks {
        buffer.bark(
            Stroke::new(tail + Place(0.3, -0.25), tail + Place(0.14, -0.62), 0.085, 0.045),
            BARK * 0.8,
            Place(15.0, 3.0),
        );
        for _ in 0..22 {
            let at =
                tail.towards(mouth, scatter.between(-0.15, 0.7)) - Place(0.0, radius * scatter.between(0.45, 0.88));
            buffer.dab(
                Stroke::spot(at, scatter.between(0.025, 0.06)),
                MOSS * scatter.between(0.7, 1.4),
                Place(0.0, -0.6),
            );
        }
    }
    let noise = Noise::shared();
    buffer.paint(Stroke::spot(mouth, 1.1 * radius), |place, _| {
        let away = (place - mouth) * (1.0 / radius);
        let splinters = if is_blocks { 0.5 } else { noise.at(9.0 * away.0, 9.0 * away.1) };
        let out = Place(1.25 * away.0, away.1).length() + 0.16 * (splinters - 0.5);
        let colour = HOLLOW.towards(HEARTWOOD * (0.6 + 0.5 * splinters), ramp(0.62, 0.72, out));
        Texel { colour, slope: Place(0.1, -0.3), glow: 0.0, cover: ramp(1.12, 1.04, out) }
    });
    buffer
}
