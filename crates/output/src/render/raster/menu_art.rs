//! The pictures in the menus: the game's drawings, in front of an illustration.

use ratatui::layout::Rect;
use woodlands_core::common::{EnemyKind, Property};

use super::actors::{creature, prop, scenery, traveller, usual_colours, vivid};
use super::coarse_grid::{Grid, Tint, wash};
use super::figure::lighting;
use super::icons;
use super::menu_canvas::Stage;
use super::noise::{Noise, ramp};
use super::projection::Place;
use super::rgb::{Light, Rgb};
use crate::render::canvas::Canvas;
use crate::render::drawing::{self, Colours, Drawing, Request, Size};
use crate::render::menu_pictures::{Escape, EscapeSky, Fireside, LanternPreview, Sitter, TitleLayout};

/// The width of the drawing of the game's name, in its letters' height.
const NAME_LENGTH: f32 = 7.9;
const SITTING: &str = "Sitting";
const ABOUT_TO_GO: &str = "Standing storm";
/// The columns over which a page's backdrop fades into the page.
const PAGE_FADE: f32 = 9.0;
/// Light from the sky ahead, which leaves little but an outline.
const AGAINST_THE_SKY: drawing::Light = drawing::Light {
    lantern: [0.75, 0.55, 0.38],
    towards: [0.6, -0.2, 0.77],
    ambient: [0.08, 0.08, 0.12],
    moon: [1.0, 0.8, 0.6],
};

/// The menu is on the left. On the right, the traveller has their back to what stands over them.
pub fn title(canvas: &mut Canvas, saved: u32, has_knelt: bool) -> TitleLayout {
    let screen = canvas.area();
    let has_name = canvas.image.is_some();
    let width = if has_name { screen.width / 20 * 9 } else { TitleLayout::NAME_WIDTH };
    let motto = Rect::new((screen.width / 12).saturating_sub(4), (screen.height * 3 / 11).max(6), width, 1);
    let top = motto.y + 2 + screen.height / 32;
    let menu =
        Rect::new(motto.x + screen.width / 60, top, TitleLayout::MENU_WIDTH, screen.height.saturating_sub(top + 1));
    if !canvas.pixel_renderer.puts_off_first_picture() {
        let area = Rect { height: screen.height.saturating_sub(1), ..screen };
        let columns = (i32::from(area.height) / 7).max(3);
        Stage::show(canvas, area, columns, |stage| {
            stage.illustrate(if has_knelt { "kneeling" } else { "title" });
            let extent = stage.extent();
            procession(stage, Place(0.15 * extent.0, -0.05 * extent.1), saved, has_knelt);
            if has_name {
                let corner = Place(f32::from(motto.x + 1), 2.0 * f32::from(motto.y) - 2.4) * (1.0 / columns as f32);
                let size = Size::Scale(f32::from(width) / NAME_LENGTH / columns as f32 * stage.pixels_in_tile());
                stage.stand(&Request::new(scenery("name"), size), corner - extent, drawing::Light::PORTRAIT);
            }
        });
    }
    TitleLayout { motto, has_name, menu }
}

/// The traveller, and before them those whom they have saved.
fn procession(stage: &mut Stage, at: Place, saved: u32, faces_it: bool) {
    let room = ((stage.extent().0 + at.0 - 2.0) / 2.1) as u32;
    for nth in 0..saved.min(room) {
        let away = 2.8 + 2.1 * nth as f32;
        let light = lighting(Light(1.0, 0.85, 0.65) * (0.3 + 0.7 * ramp(12.0, 0.0, away)), Place(1.0, 0.2));
        stage.stand(&quirkymal(stage), at - Place(away, 0.0), light);
    }
    let player = Request { pose: "Standing storm", mirrored: !faces_it, ..stage.request(traveller()) };
    stage.stand(&player, at, drawing::Light::PORTRAIT);
}

/// The woods on both sides of a page's column.
pub fn page_backdrop(canvas: &mut Canvas, column: Rect) {
    let night = Light::from(canvas.palette.night);
    let edge = f32::from(column.width) / 4.0;
    Stage::show(canvas, canvas.area(), 2, |stage| {
        stage.illustrate("woods");
        let bitmap = &mut stage.renderer.bitmap;
        let fade = |_, at: Place| Tint::CLEAR.veiled(night, ramp(edge + PAGE_FADE / 2.0, edge, at.0.abs()));
        wash(bitmap, &Grid::whole(bitmap.projection), fade);
    });
}

/// A creature against the mist.
pub fn portrait(canvas: &mut Canvas, area: Rect, kind: EnemyKind) {
    let colours = usual_colours(kind, canvas.palette);
    Stage::show(canvas, area, 2, |stage| {
        stage.illustrate("portrait");
        let pose = format!("{:?}", kind.page().portrait);
        let oversampling = if area.height > 10 { 2 } else { 1 };
        icons::fit(stage, Request { pose: &pose, colours, ..stage.request(creature(kind)) }, oversampling);
    });
}

/// The traveller with a lantern, and the ground that it lights.
pub fn lantern(canvas: &mut Canvas, area: Rect, preview: LanternPreview) {
    let (reach, cone) = preview.reach_and_cone();
    let least_facing = libm::cos(cone.to_radians() / 2.0) as f32;
    let strength = if preview.is_carried || !preview.is_earned { 0.8 } else { 0.45 };
    let glow = Light::from(preview.colour()) * strength;
    Stage::show(canvas, area, 2, |stage| {
        let extent = stage.extent();
        let reach = 2.0 * extent.0 * reach as f32;
        let at = Place(if least_facing < 0.0 { 0.0 } else { -0.5 * reach }, -0.5 * extent.1);
        stage.fill(|place| {
            let away = place - at;
            let within = ramp(-0.02, 0.02, away.unit().0 - least_facing).max(f32::from(cone >= 360.0));
            let grass = 0.75 + 0.4 * Noise::shared().at(2.5 * place.0, 4.0 * place.1);
            let fade = ramp(reach, 0.9 * reach, away.length()) * ramp(1.4 * reach, 0.0, away.length());
            (Rgb(12, 18, 24).light() + glow * (within * fade)) * grass
        });
        let pose = format!("{:?}", preview.lantern).to_lowercase();
        let light = if preview.is_earned { drawing::Light::PORTRAIT } else { drawing::Light::MOONLIT };
        let player = Request { pose: if preview.is_earned { &pose } else { "" }, ..stage.request(traveller()) };
        stage.stand(&player, at + Place(-0.4, 0.9), light);
        if preview.is_earned && area.height >= 8 {
            let length = (3.0 * stage.pixels_in_tile()) as u16;
            let size = Size::Fitted { width: length, height: length };
            stage.stand(
                &Request::new(Drawing::emblem(&preview.lantern.modifier().name), size),
                Place(extent.0 - 3.0, -extent.1),
                light,
            );
        }
    });
}

/// The player resting among the trees, with everyone they have saved. In a party, whoever has chosen has got up.
pub fn campfire(canvas: &mut Canvas, area: Rect, fireside: Fireside) {
    let party = fireside.party;
    let look = |it: &Sitter| (vivid(canvas.palette.seat(it.seat)), if it.is_choosing { SITTING } else { ABOUT_TO_GO });
    let players =
        if party.is_empty() { vec![(Colours::USUAL.tint, SITTING)] } else { party.iter().map(look).collect() };
    campfire_scene(canvas, area, &players, fireside);
}

/// A party around the fire, each player in their seat's colour.
pub fn lobby(canvas: &mut Canvas, area: Rect, players: usize) {
    let players: Vec<_> = (0..players).map(|seat| (vivid(canvas.palette.seat(seat)), SITTING)).collect();
    campfire_scene(canvas, area, &players, Fireside::default());
}

/// Each player with a lantern. Their companions stand to either side, twelve to a row.
pub fn escaped(canvas: &mut Canvas, area: Rect, Escape { sky, saved, party }: Escape) {
    let cloaks = if party.is_empty() { vec![Colours::USUAL.tint] } else { party.iter().copied().map(vivid).collect() };
    Stage::show(canvas, area, (i32::from(area.height) / 4).clamp(4, 8), |stage| {
        stage.illustrate(match sky {
            EscapeSky::Moonlit => "moonrise",
            EscapeSky::Dawn => "dawn",
            EscapeSky::Kneeling => "last lamp",
        });
        let ground = -0.06 * stage.extent().1;
        let half_width = 0.9 * (cloaks.len() - 1) as f32;
        for index in (0..saved.min(36)).rev() {
            let side = if index % 2 == 0 { -1.0 } else { 1.0 };
            let row = (index / 12) as f32;
            let across = side * (half_width + 1.6 * (index % 12 / 2 + 1) as f32) + 0.6 * row;
            let companion = Request { mirrored: side > 0.0, ..quirkymal(stage) };
            stage.stand(&companion, Place(across, ground - 0.3 * row), AGAINST_THE_SKY);
        }
        for (&tint, nth) in cloaks.iter().zip(0_u8..) {
            let colours = Colours { tint, ..Colours::USUAL };
            let player = Request { pose: "Standing storm", colours, ..stage.request(traveller()) };
            stage.stand(&player, Place(1.8 * f32::from(nth) - half_width, ground), AGAINST_THE_SKY);
        }
    });
}

fn quirkymal(stage: &Stage) -> Request<'static> {
    Request { pose: "Following", ..stage.request(creature(EnemyKind::with(Property::CanBeRescued))) }
}

/// Players by a fire, and the first Quirkymals that they saved.
/// Each player is the colour of a cloak, and a pose.
fn campfire_scene(canvas: &mut Canvas, area: Rect, players: &[([u8; 3], &str)], fireside: Fireside) {
    const MOST_SHOWN: u32 = 8;
    let Fireside { saved, stranger, watcher, .. } = fireside;
    Stage::show(canvas, area, (i32::from(area.height) / 2).clamp(4, 7), |stage| {
        stage.illustrate(watcher.unwrap_or("camp"));
        let fire = Place(0.0, -0.09 * stage.extent().1);
        let firelight =
            |at: Place| lighting(Light(1.15, 0.95, 0.75) * (0.55 + 0.5 * ramp(12.0, 0.0, at.0.abs())), fire - at);
        // The players have the nearest places, on each side in turn.
        let left = -2.4 - 1.8 * players.len().div_ceil(2) as f32;
        let right = 2.4 + 1.8 * (players.len() / 2) as f32;
        if let Some(art) = stranger {
            let at = fire + Place(right, 0.0);
            stage.stand(&stage.request(Drawing::figure(art)), at, firelight(at));
        }
        let first_place = if stranger.is_some() { right + 2.0 } else { right };
        for index in 0..saved.min(MOST_SHOWN) {
            let nth = (index / 2) as f32;
            let at = fire + Place(if index % 2 == 0 { first_place + 1.7 * nth } else { left - 1.7 * nth }, 0.0);
            stage.stand(&Request { mirrored: at.0 > 0.0, ..quirkymal(stage) }, at, firelight(at));
        }
        stage.stand(&stage.request(prop("campfire")), fire, drawing::Light::PORTRAIT);
        for (&(tint, pose), across) in players.iter().zip([-2.2, 2.2, -4.0, 4.0]) {
            let colours = Colours { tint, ..Colours::USUAL };
            let at = fire + Place(across, 0.0);
            let player = Request { pose, mirrored: across > 0.0, colours, ..stage.request(traveller()) };
            stage.stand(&player, at, firelight(at));
        }
    });
}
