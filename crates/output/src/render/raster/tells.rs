//! Draws each creature's tell as a thing in the world, on the ground that it threatens and over the trees.
//!
//! A tell stains all of that ground, and ends just outside it. So it is safe to stand wherever there is no stain.

use std::f32::consts::TAU;

use woodlands_core::common::Ink;
use woodlands_core::grid::{Studs, Ticks};

use super::bitmap::Bitmap;
use super::noise::{eased, ramp};
use super::projection::Place;
use super::rgb::{Light, Rgb};
use super::stroke::Stroke;
use super::tell_area::TellArea;
use super::viewport::Viewport;
use super::{sense_tells, strike_tells};
use crate::render::scene::{TellShape, ThreadFigure, ThreadLook};

const BLACK: Light = Rgb(6, 2, 5).light();
const STRAW: Light = Rgb(226, 206, 170).light();
const EMBER: Light = Rgb(255, 150, 48).light();
const LEAVES: [Light; 2] = [Rgb(250, 204, 84).light(), Rgb(240, 132, 44).light()];
/// How long a shadow or a creeper takes to reach the edge.
const GROWING_TIME: Ticks = Ticks(18);

pub fn draw(bitmap: &mut Bitmap, viewport: &Viewport) {
    for tell in &viewport.scene.tells {
        let tell_area = TellArea::of(tell, viewport);
        match &tell.shape {
            TellShape::Thread(figure) => thread(bitmap, figure, viewport),
            _ if !viewport.projection.shows(tell_area.centre, tell_area.radius + 2.0) => {}
            TellShape::Circle(ink) => {
                let hue = if *ink == Ink::Danger { viewport.palette.struck } else { viewport.palette.ink(*ink) };
                let owner = viewport.scene.creatures.iter().map(|it| it.pose).find(|it| it.seed == tell.seed);
                let (omen, age) = owner.map(|it| (it.model.state_info(it.state).omen, it.time)).unwrap_or_default();
                let grown = 0.25 + 0.75 * (age.0 as f32 / GROWING_TIME.0 as f32).min(1.0);
                strike_tells::draw(bitmap, &tell_area, hue.into(), omen, grown);
            }
            TellShape::Leaves => leaves(bitmap, &tell_area),
            TellShape::Cracks => cracks(bitmap, &tell_area),
            TellShape::Motes(ink) => sense_tells::motes(bitmap, &tell_area, *ink),
            TellShape::Stare(sight, ink) => sense_tells::stare(bitmap, &tell_area, sight, *ink),
            TellShape::Earshot { is_quiet } => sense_tells::earshot(bitmap, &tell_area, *is_quiet),
        }
    }
    way_to_refuge(bitmap, viewport);
}

/// The earth is heaved up and split, exactly as far as the snare's trigger radius. Something glows beneath.
fn cracks(bitmap: &mut Bitmap, tell_area: &TellArea) {
    let is_seen = tell_area.tell.is_seen;
    let is_blocks = tell_area.viewport.is_blocks();
    let (earth, glow) =
        if is_seen { (Light(0.11, 0.045, 0.03), EMBER) } else { (Light(0.04, 0.025, 0.04), Light(0.62, 0.46, 0.4)) };
    tell_area.tint(bitmap, |part| (Light::grey(if is_blocks { 0.25 } else { 0.36 + 0.26 * part }), earth));
    let mut splits = Vec::new();
    tell_area.rays(if is_blocks { 5 } else { 7 }, 1.1, 1.0, |from, to, part| splits.push((from, to, 1.25 - part)));
    // Each crack is joined to the next, as in dried mud.
    let mut scatter = tell_area.scatter(3);
    let pairs = splits.iter().zip(splits.iter().cycle().skip(TellArea::RAY_PIECES.into()));
    let joints: Vec<_> =
        pairs.filter(|_| !is_blocks && scatter.chance(0.3)).map(|(one, next)| (one.1, next.1)).collect();
    for (from, to) in joints {
        let kink = from.towards(to, scatter.between(0.3, 0.7)) + scatter.offset(0.13, 0.13);
        splits.extend([(from, kink, 0.3), (kink, to, 0.25)]);
    }
    for &(from, to, width) in splits.iter().filter(|_| !is_blocks) {
        let lip = Place(0.0, -0.07);
        bitmap.stroke(
            Stroke::new(from + lip, to + lip, 0.07 * width, 0.06 * width),
            STRAW * if is_seen { 0.6 } else { 0.25 },
            0.6,
        );
        bitmap.stroke(Stroke::new(from, to, 0.09 * width, 0.08 * width), BLACK, 0.95);
    }
    for &(from, to, width) in splits.iter().filter(|split| is_blocks || is_seen && split.2 > 0.3) {
        bitmap.stroke(Stroke::new(from, to, 0.03 * width, 0.025 * width), glow * (0.6 + 0.4 * width), 1.0);
    }
    tell_area.ring(bitmap, glow);
}

/// Leaves lie thick, and more fall, on all the lit ground where a step would wake the creature above.
fn leaves(bitmap: &mut Bitmap, tell_area: &TellArea) {
    let is_blocks = tell_area.viewport.is_blocks();
    tell_area.tint(bitmap, |_| (Light(0.62, 0.44, 0.36), Light(0.07, 0.02, 0.0)));
    let mut scatter = tell_area.scatter(2);
    for _ in 0..tell_area.count(if is_blocks { 0.0 } else { 16.0 }) {
        let at = tell_area.centre + scatter.in_disc(tell_area.radius);
        let leaf = Stroke::new(at, at + scatter.offset(0.14, 0.08), 0.055, 0.012);
        let colour = LEAVES[1] * scatter.between(0.3, 0.7);
        if tell_area.shows_at(at) {
            bitmap.stroke(leaf, colour, 0.9);
        }
    }
    // They fall even if flicker is off, because they are a warning.
    let step = if is_blocks { 6 } else { 1 };
    let time = (tell_area.viewport.scene.now.0 % 3600 / step * step) as f32 / Ticks::PER_SECOND as f32;
    for leaf in 0..tell_area.count(if is_blocks { 0.45 } else { 0.9 }) {
        let landing = tell_area.centre + scatter.in_disc(tell_area.radius);
        let aloft = 1.0 - (0.5 * time + scatter.part()).fract();
        let swing = Place::heading(5.0 * aloft + leaf as f32);
        let at = landing + Place(0.3 * aloft * swing.0, -1.3 * aloft);
        let colour = LEAVES[leaf as usize % 2];
        if !tell_area.shows_at(landing) {
            continue;
        }
        if is_blocks {
            bitmap.speck(at, 0.1, colour, 1.0);
        } else {
            bitmap.stroke(Stroke::new(at, at + swing * 0.17, 0.065, 0.012), colour, ramp(1.0, 0.8, aloft));
        }
    }
    tell_area.ring(bitmap, LEAVES[1]);
}

/// A line of silver beaded with dew, over a shadow so that it shows on a lit trail too.
fn thread(bitmap: &mut Bitmap, figure: &ThreadFigure, viewport: &Viewport) {
    const STEP: f32 = 0.25;
    let points = figure.points(Studs((Studs::TILE.0 as f32 * STEP) as i64), &viewport.scene.ground);
    let along = (viewport.place(figure.line.1) - viewport.place(figure.line.0)).unit() * (STEP / 2.0);
    let beneath = Place(0.5, 1.0) * viewport.projection.scale.pixel().max(0.07);
    for &(at, _) in points.iter().filter(|(_, look)| *look != ThreadLook::Remembered) {
        let at = viewport.place(at) + beneath;
        bitmap.stroke(Stroke::new(at - along, at + along, 0.045, 0.045), Light(0.06, 0.06, 0.14), 0.7);
    }
    for (&(at, look), nth) in points.iter().zip(0_u32..) {
        let is_odd = (viewport.scene.beat(3) + nth).is_multiple_of(2);
        let colour = match look {
            ThreadLook::Remembered => Rgb(104, 108, 150),
            ThreadLook::Glint => Rgb(255, 255, 255),
            ThreadLook::Ember if is_odd => Rgb(255, 250, 200),
            ThreadLook::Ember => Rgb(226, 34, 16),
            ThreadLook::Taut if is_odd => Rgb(255, 255, 255),
            ThreadLook::Plain | ThreadLook::Taut => Rgb(186, 214, 244),
        };
        let colour = colour.light();
        let at = viewport.place(at);
        let stroke = Stroke::new(at - along, at + along, 0.026, 0.026);
        bitmap.stroke(stroke, colour, 1.0);
        bitmap.claim(stroke);
        if !viewport.is_blocks() && matches!(look, ThreadLook::Glint | ThreadLook::Ember) {
            bitmap.halo(at, 0.35, colour * 0.35);
        } else if !viewport.is_blocks() && nth.is_multiple_of(3) {
            bitmap.speck(at + Place(0.0, 0.04), 0.045, colour, 0.9);
        }
    }
}

/// A line of fireflies runs to the nearest hiding place, seen before or not, and gathers round it.
fn way_to_refuge(bitmap: &mut Bitmap, viewport: &Viewport) {
    const GATHERED: u8 = 10;
    let way = viewport.scene.way_to_refuge;
    let Some(&refuge) = way.last() else { return };
    let good = Light::from(viewport.palette.good);
    let time = viewport.seconds(if viewport.is_blocks() { 3 } else { 1 });
    let refuge = viewport.centre(refuge);
    bitmap.halo(refuge, 2.4, good.vivid() * 0.3);
    let round = |nth: u8| refuge + Place::heading(f32::from(nth) * TAU / f32::from(GATHERED) + 0.6 * time) * 1.5;
    for (at, nth) in way.iter().skip(1).map(|&tile| viewport.centre(tile)).chain((0..GATHERED).map(round)).zip(0..) {
        let pulse = 0.6 + 0.4 * eased((nth as f32 / 3.0 - 2.5 * time).rem_euclid(1.0));
        if !viewport.is_blocks() {
            bitmap.halo(at, 0.32, good.vivid() * (0.4 * pulse));
        }
        bitmap.speck(at, 0.055, good * pulse, 1.0);
    }
}
