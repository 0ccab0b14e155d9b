//! Draws the route map: a grove for each leg, in a dark forest with the dawn in the east.

use woodlands_core::level::{Look, Prize};

use super::actors::{creature, prop, traveller, usual_colours};
use super::figure::lighting;
use super::icons::BACKLIGHT;
use super::lights::{LANTERN, Sides};
use super::menu_canvas::Stage;
use super::noise::{Scatter, eased, ramp, stepped};
use super::projection::Place;
use super::region_style::RegionStyle;
use super::rgb::{Light, Rgb};
use super::scenery::Piece;
use super::scenery_sprite::Laying;
use super::stroke::Stroke;
use crate::render::canvas::Canvas;
use crate::render::drawing::{self, Colours, Request, Size};
use crate::render::route_map::layout::{Emphasis, Grove, RouteLayout};
use crate::render::theme::Palette;

const DAWN: Light = Rgb(112, 52, 48).light();
const FOREST: Light = Rgb(10, 14, 25).light();
/// A road's colour, by its emphasis.
const ROADS: [Rgb; 5] = [Rgb(20, 26, 42), Rgb(44, 52, 78), Rgb(104, 88, 70), Rgb(214, 128, 56), Rgb(255, 228, 150)];

pub fn draw(canvas: &mut Canvas, layout: &RouteLayout, groves: &[Grove]) {
    let area = layout.area.intersection(canvas.area());
    // A tile is two columns by one row. This is the middle of the first dot in a cell's lower half.
    let place = |(x, y): (i32, i32)| {
        Place(
            (x - i32::from(area.x + area.width / 2)) as f32 / 2.0 + 0.125,
            (y - i32::from(area.bottom())) as f32 + 0.75,
        )
    };
    let legs: Vec<_> = layout.legs().map(|(leg, cell, emphasis)| (place(cell), groves[leg].look, emphasis)).collect();
    let clearing = Place(layout.pitch.0 as f32 * 0.24, layout.pitch.1 as f32 * 0.38);
    let palette = canvas.palette;
    let room = Place(layout.pitch.0 as f32 / 4.0, (layout.pitch.1 - 2) as f32);
    Stage::show(canvas, area, 2, |stage| {
        draw_ground(stage, &legs, clearing);
        for (ends, emphasis) in layout.roads() {
            draw_road(stage, ends.map(place), emphasis);
        }
        for &(at, look, emphasis) in &legs {
            for (offset, variant) in [(Place(0.0, -0.5), 0), (Place(-1.3, 0.0), 1), (Place(1.3, 0.0), 2)] {
                let light = Sides::even(Light::grey(1.3 * brightness(emphasis)));
                stage.plant(
                    Piece::Sapling,
                    look,
                    variant,
                    &Laying { foot: at + offset, moon: 1.0, light, ..Laying::default() },
                );
            }
        }
        for (leg, cell, emphasis) in layout.legs() {
            if !matches!(emphasis, Emphasis::Unreachable | Emphasis::Walked) {
                draw_promises(stage, &groves[leg], place(cell), room, emphasis, palette);
            }
        }
        if let Some(at) = layout.current_cell().map(place) {
            stage.stand(
                &Request { pose: "Standing storm", ..stage.request(traveller()) },
                at,
                drawing::Light::PORTRAIT,
            );
        }
    });
}

/// The prize stands to the west of a grove's trees, and the creature to the east. Each has `room`.
fn draw_promises(stage: &mut Stage, grove: &Grove, at: Place, room: Place, emphasis: Emphasis, palette: &Palette) {
    // The top row of legs has less room above it.
    let room = Place(room.0, room.1.min(stage.extent().1 + at.1));
    if room.1 < 1.0 {
        return;
    }
    let strength = 0.25 + 0.8 * brightness(emphasis);
    let light = lighting(Light(1.1, 1.0, 0.85) * strength, Place(-0.5, 1.0));
    let fitted = |stage: &Stage, size: Place| {
        let pixels = size * stage.pixels_in_tile();
        Size::Fitted { width: pixels.0 as u16, height: pixels.1 as u16 }
    };
    if let Some(kind) = grove.creature {
        let size = Place(room.0.min(5.0), room.1.min(6.0));
        let corner = at + Place(0.15 * room.0 - 0.4, 0.3 - size.1);
        stage.renderer.bitmap.halo(corner + size * 0.5, 0.65 * size.1, BACKLIGHT * (0.8 * strength));
        let pose = format!("{:?}", kind.page().portrait);
        let request = Request::new(creature(kind), fitted(stage, size));
        stage.stand(
            &Request { pose: &pose, seconds: 1.0, colours: usual_colours(kind, palette), ..request },
            corner,
            light,
        );
    }
    if let Some(prize) = grove.prize {
        let drawing = prop(match prize {
            Prize::Oil => "flask",
            Prize::Item => "bundle",
            Prize::Quirkymal => "resting",
            Prize::Shrine => "shrine",
        });
        let size = Place(1.0, 1.0) * (0.5 * room.0).min(2.5).min(room.1);
        let request = Request { colours: Colours::new(palette), ..Request::new(drawing, fitted(stage, size)) };
        stage.stand(&request, at + Place(-0.15 * room.0, 0.3) - size, light);
    }
}

fn brightness(emphasis: Emphasis) -> f32 {
    [0.0, 0.5, 0.8, 0.8, 1.1][emphasis as usize]
}

/// A clearing for each leg, and faint trees except where a leg or its name is.
fn draw_ground(stage: &mut Stage, legs: &[(Place, Look, Emphasis)], clearing: Place) {
    let extent = stage.extent();
    stage.fill(|at| {
        let mut colour = FOREST.towards(DAWN, 0.6 * stepped(ramp(0.4, 1.2, at.0 / extent.0).powi(2), 12.0));
        for &(leg, look, emphasis) in legs.iter().filter(|(leg, ..)| (at.0 - leg.0).abs() < clearing.0) {
            let outwards = Place((at.0 - leg.0) / clearing.0, (at.1 - leg.1 + 0.5) / clearing.1).length();
            let lamplight = if emphasis == Emphasis::Selected { 0.4 } else { 0.0 };
            let ground = RegionStyle::of(look).grass.0.light().towards(LANTERN, lamplight);
            colour = colour.towards(ground, 0.6 * brightness(emphasis) * ramp(1.0, 0.3, outwards));
        }
        colour
    });
    for row in 0..extent.1 as i32 / 2 + 2 {
        for column in 0..=extent.0 as i32 * 2 / 3 {
            let mut scatter = Scatter::new(column, row, 1);
            let foot = Place(3.0 * column as f32, 2.0 * row as f32) - extent + scatter.offset(1.2, 0.7);
            let is_by_leg =
                |(leg, ..): &(Place, _, _)| (leg.0 - foot.0).abs() < 3.5 && (-1.5..4.5).contains(&(foot.1 - leg.1));
            if scatter.chance(0.7) && !legs.iter().any(is_by_leg) {
                let laying = Laying { foot, moon: 0.3, mist: FOREST, ..Laying::default() };
                stage.plant(Piece::Sapling, Look::default(), scatter.between(0.0, 3.0) as u8, &laying);
            }
        }
    }
}

/// An S-curve. A level road is dashed until it is walked, because a full row of pixels looks heavy.
fn draw_road(stage: &mut Stage, [from, to]: [Place; 2], emphasis: Emphasis) {
    let pieces = (2.0 * (to - from).length()) as u16 + 1;
    let at = |nth: u16| {
        let part = f32::from(nth) / f32::from(pieces);
        Place(from.towards(to, part).0, from.towards(to, f32::midpoint(part, eased(part))).1)
    };
    let is_dashed = (from.1 - to.1).abs() < 0.1 && emphasis < Emphasis::Walked;
    for nth in (0..pieces).filter(|nth| !is_dashed || nth % 2 == 0) {
        let end = if is_dashed { at(nth).towards(at(nth + 1), 0.5) } else { at(nth + 1) };
        stage.renderer.bitmap.stroke(Stroke::new(at(nth), end, 0.08, 0.08), ROADS[emphasis as usize].light(), 1.0);
    }
}
