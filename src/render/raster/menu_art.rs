//! The pictures in the menus, made from the game's drawings.

use ratatui::layout::Rect;

use super::cast::{prop, traveller, vivid};
use super::figure::{Figure, Presence, lighting};
use super::lights::{FIRE, Sides};
use super::noise::{Scatter, ramp};
use super::place::Place;
use super::rgb::{Light, Rgb};
use super::scenery::Piece;
use super::stage::Stage;
use super::stamp::Laying;
use crate::common::{EnemyKind, Model, Property};
use crate::level::Look;
use crate::render::canvas::Canvas;
use crate::render::drawing::{self, Colours, Drawing, Request, Size};
use crate::render::theme::Colour;

const MIST: Light = Rgb(30, 42, 64).light();

fn creature(kind: EnemyKind) -> &'static Drawing {
    Drawing::of_creature(kind, &Model::of(kind).definition().name)
}

/// A creature against the mist.
pub fn portrait(canvas: &mut Canvas, area: Rect, kind: EnemyKind) {
    let colours = Colours::new(canvas.palette);
    Stage::show(canvas, area, 2, |stage| {
        let extent = stage.extent();
        stage.fill(|at| {
            let outwards = Place(at.0 / extent.0, 2.0 * at.1 / extent.1 + 1.0).length();
            Rgb::NIGHT.light() + MIST * (1.7 * ramp(1.35, 0.1, outwards))
        });
        let bitmap = &stage.renderer.bitmap;
        let width = bitmap.width * bitmap.scale().down / bitmap.scale().across;
        let size = Size::Fitted { width: width as u16, height: bitmap.height as u16 };
        let pose = format!("{:?}", kind.page().portrait);
        let request = Request { pose: &pose, seconds: 1.0, colours, ..Request::new(creature(kind), size) };
        stage.stand(&request, extent * -1.0, drawing::Light::PORTRAIT);
    });
}

/// The player resting among the trees, with everyone they have saved.
pub fn campfire(canvas: &mut Canvas, area: Rect, saved: u32) {
    campfire_scene(canvas, area, &[Colours::USUAL.tint], saved);
}

/// A party around the fire, each player in their seat's colour.
pub fn lobby(canvas: &mut Canvas, area: Rect, players: usize) {
    let cloaks: Vec<_> = (0..players).map(|seat| vivid(canvas.palette.seat(seat))).collect();
    campfire_scene(canvas, area, &cloaks, 0);
}

pub fn title_figures(canvas: &mut Canvas, saved: u32) {
    let screen = canvas.area();
    let columns = if screen.height >= 36 && screen.width >= 120 { 5 } else { 3 };
    let rows = 4 * columns as u16;
    let foot = Rect { y: screen.height.saturating_sub(1 + rows), height: rows, ..screen };
    Stage::over_blocks(canvas, foot, columns, |stage| {
        let edge = stage.extent().0;
        let watcher = Request { pose: "Pursuing", ..stage.request(creature(EnemyKind::with(Property::HuntsOffPath))) };
        let lurking = Figure::plain(Place(-0.82 * edge, -0.8), drawing::Light::MOONLIT);
        stage.lay(&watcher, Figure { presence: Presence::Eyes, ..lurking });
        let flower = stage.request(creature(EnemyKind::with(Property::FrozenByLight)));
        stage.stand(&flower, Place(edge - 2.0, -0.5), drawing::Light::PORTRAIT);
        gathering(stage, Place(0.0, -0.5), &[Colours::USUAL.tint], saved);
    });
}

/// A player in each of these colours, with a lantern. Their companions stand to either side, twelve to a row.
pub fn escaped(canvas: &mut Canvas, area: Rect, saved: u32, colours: &[Colour]) {
    let cloaks =
        if colours.is_empty() { vec![Colours::USUAL.tint] } else { colours.iter().copied().map(vivid).collect() };
    Stage::over_blocks(canvas, area, if area.height >= 24 { 7 } else { 4 }, |stage| {
        let half_width = 0.9 * (cloaks.len() - 1) as f32;
        for index in (0..saved.min(36)).rev() {
            let side = if index % 2 == 0 { -1.0 } else { 1.0 };
            let row = (index / 12) as f32;
            let across = side * (half_width + 1.6 * (index % 12 / 2 + 1) as f32) + 0.6 * row;
            let companion = Request { mirrored: side > 0.0, ..quirkymal(stage) };
            stage.stand(&companion, Place(across, -0.4 - 0.6 * row), drawing::Light::PORTRAIT);
        }
        for (&tint, nth) in cloaks.iter().zip(0_u8..) {
            let colours = Colours { tint, ..Colours::USUAL };
            let player = Request { pose: "Standing storm", colours, ..stage.request(traveller()) };
            stage.stand(&player, Place(1.8 * f32::from(nth) - half_width, -0.5), drawing::Light::PORTRAIT);
        }
    });
}

fn quirkymal(stage: &Stage) -> Request<'static> {
    Request { pose: "Following", ..stage.request(creature(EnemyKind::with(Property::CanBeRescued))) }
}

fn campfire_scene(canvas: &mut Canvas, area: Rect, cloaks: &[[u8; 3]], saved: u32) {
    Stage::show(canvas, area, (i32::from(area.height) / 2).clamp(4, 7), |stage| {
        let fire = Place(0.0, -0.6);
        let horizon = fire.1 - 0.6;
        let warmth = |at: Place| ramp(1.0, 0.0, Place(at.0 / 8.0, (at.1 - fire.1) / 3.2).length()).powi(2);
        stage.fill(|at| match at.1 > horizon {
            true => Rgb(10, 14, 22).light() + FIRE * (0.75 * warmth(at)),
            false => Rgb::NIGHT.light() + MIST * ramp(-5.0, horizon, at.1) + FIRE * (0.2 * warmth(at)),
        });
        let trees = stage.extent().0 as i32 / 2 + 2;
        for tree in (-trees..=trees).filter(|tree| tree.abs() > 1) {
            let mut scatter = Scatter::new(tree, 0, 2);
            let foot = Place(2.0 * tree as f32, horizon + 0.2) + scatter.offset(0.7, 0.15);
            let mut light = Sides::default();
            light.add(FIRE * (2.0 * warmth(foot * 0.75)), fire - foot);
            let laying = Laying { foot, moon: 0.7, light, ..Laying::default() };
            stage.plant(Piece::YoungTree, Look::default(), scatter.between(0.0, 6.0) as u8, &laying);
        }
        gathering(stage, fire, cloaks, saved.min(8));
    });
}

/// Players by a fire. The first Quirkymals saved sit close, and the rest further off.
fn gathering(stage: &mut Stage, fire: Place, cloaks: &[[u8; 3]], saved: u32) {
    const MOST_SHOWN: u32 = 48;
    let firelight =
        |at: Place| lighting(Light(1.15, 0.95, 0.75) * (0.55 + 0.5 * ramp(12.0, 0.0, at.0.abs())), fire - at);
    let in_a_row = 2 * ((stage.extent().0 - 6.0) / 1.7).clamp(1.0, 8.0) as u32;
    for index in (0..saved.min(MOST_SHOWN).min(3 * in_a_row)).rev() {
        let row = (index / in_a_row) as f32;
        let nth = (index % in_a_row / 2) as f32;
        let across = if index % 2 == 0 { 2.4 + 1.7 * nth } else { -4.2 - 1.7 * nth };
        let at = fire + Place(across + 0.6 * row, -0.6 * row);
        let request = if index < in_a_row { quirkymal(stage) } else { stage.request(prop("resting")) };
        stage.stand(&Request { mirrored: across > 0.0, ..request }, at, firelight(at));
    }
    stage.stand(&stage.request(prop("campfire")), fire, drawing::Light::PORTRAIT);
    for (&tint, across) in cloaks.iter().zip([-2.2, 2.2, -4.0, 4.0]) {
        let colours = Colours { tint, ..Colours::USUAL };
        let at = fire + Place(across, 0.0);
        stage.stand(
            &Request { pose: "Sitting", mirrored: across > 0.0, colours, ..stage.request(traveller()) },
            at,
            firelight(at),
        );
    }
}
