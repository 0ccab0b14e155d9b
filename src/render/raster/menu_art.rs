//! Small pixel pictures for the menus, made from the game's sprites.

use ratatui::layout::Rect;
use ratatui::style::Color;

use super::{Bitmap, CLOAK, PropKind, PropShape, Rgb, Sprite, Tone, cloak, ramp, white_noise};
use crate::client::{SpriteMedium, SpriteStyle};
use crate::common::{EnemyKind, EnemyState, Model, Property};
use crate::grid::Ticks;
use crate::render::canvas::Canvas;
use crate::render::theme::{Colour, Palette};

/// Lets `paint` fill an area, with (0, 0) at its centre.
fn frame(canvas: &mut Canvas, area: Rect, paint: impl FnOnce(&mut Bitmap)) {
    let area = area.intersection(canvas.area());
    let bitmap = &mut canvas.pixel_renderer.bitmap;
    bitmap.resize_to(area, (-i32::from(area.width & !1), -i32::from(area.height)));
    paint(bitmap);
    bitmap.write_cells(canvas.buffer, area);
}

/// Lets `paint` draw over the half blocks that an area already has, with (0, 0) at its bottom centre.
fn over(canvas: &mut Canvas, area: Rect, paint: impl FnOnce(&mut Bitmap)) {
    let area = area.intersection(canvas.area());
    let bitmap = &mut canvas.pixel_renderer.bitmap;
    bitmap.resize_to(area, (-i32::from(area.width & !1), -2 * i32::from(area.height)));
    let buffer = &*canvas.buffer;
    let corner = bitmap.corner;
    bitmap.fill(|(x, y)| {
        let cell = &buffer[(area.x + ((x - corner.0) / 2) as u16, area.y + ((y - corner.1) / 2) as u16)];
        match if cell.symbol() == "▀" && y & 1 == 0 { cell.fg } else { cell.bg } {
            Color::Rgb(red, green, blue) => Rgb(red, green, blue),
            _ => Rgb::NIGHT,
        }
    });
    paint(bitmap);
    bitmap.write_cells(canvas.buffer, area);
}

/// A creature in a pool of lantern light.
pub fn portrait(canvas: &mut Canvas, area: Rect, kind: EnemyKind) {
    let sprite = creature(kind, kind.page().portrait, canvas.palette, false);
    frame(canvas, area, |bitmap| {
        bitmap.dots.fill(Rgb::NIGHT);
        bitmap.change_disc((0, 1), 13.0, |night, part| night.towards(Rgb(70, 92, 40), (1.3 - 1.3 * part).min(1.0)));
        sprite.draw(bitmap, (0, 1));
    });
}

/// A creature as it stands in a state.
pub fn creature(kind: EnemyKind, state: EnemyState, palette: &Palette, eyes_only: bool) -> Sprite {
    let sprite_style = SpriteStyle { medium: SpriteMedium::Pixels, reduce_flicker: true };
    let parts = sprite_style
        .pose(Model::of(kind), state, false)
        .into_iter()
        .flat_map(|pose| sprite_style.parts(pose, Ticks(0)));
    Sprite::new(parts.filter(|part| part.is_accent || !eyes_only), palette, None)
}

/// The player resting among the firs, with everyone they have saved.
pub fn campfire(canvas: &mut Canvas, area: Rect, saved: u32) {
    campfire_scene(canvas, area, &[CLOAK], saved);
}

/// A party around the fire, each player in their seat's colour.
pub fn lobby(canvas: &mut Canvas, area: Rect, players: usize) {
    let cloaks: Vec<_> = (0..players).map(|seat| cloak(canvas.palette.seat(seat))).collect();
    campfire_scene(canvas, area, &cloaks, 0);
}

pub fn title_figures(canvas: &mut Canvas, saved: u32) {
    let screen = canvas.area();
    let palette = canvas.palette;
    let zoom = 1 + i32::from(screen.height >= 36 && screen.width >= 120);
    let foot = Rect { y: screen.height - 1 - 9 * zoom as u16, height: 9 * zoom as u16, ..screen };
    over(canvas, foot, |bitmap| {
        creature(EnemyKind::with(Property::HuntsOffPath), EnemyState::Pursuing, palette, true)
            .zoomed(zoom)
            .draw(bitmap, (-34 * (zoom + 1), -13 * zoom));
        saved_quirkymals(bitmap, saved, palette);
        creature(EnemyKind::with(Property::FrozenByLight), EnemyState::Idle, palette, false)
            .draw(bitmap, (bitmap.width / 2 - 8, -6));
    });
}

pub fn escaped(canvas: &mut Canvas, area: Rect, saved: u32, colours: &[Colour]) {
    let palette = canvas.palette;
    let zoom = 1 + i32::from(area.height >= 24);
    let cloaks = if colours.is_empty() { vec![CLOAK] } else { colours.iter().copied().map(cloak).collect() };
    over(canvas, area, |bitmap| party(bitmap, (0, -5 * zoom), &cloaks, saved, palette, zoom));
}

fn campfire_scene(canvas: &mut Canvas, area: Rect, cloaks: &[Rgb], saved: u32) {
    let palette = canvas.palette;
    frame(canvas, area, |bitmap| {
        let half_height = bitmap.height / 2;
        let fire = (0, bitmap.height / 2 - 5);
        let warmth =
            |(x, y): (i32, i32)| ramp(1.0, 0.0, libm::hypotf(x as f32 / 60.0, (y - fire.1) as f32 / 13.0)).powi(2);
        let lit = |colour: Rgb, dot, dark: Rgb| dark.plus(colour.times((warmth(dot) * 16.0).round() / 12.0));
        bitmap.fill(|(x, y)| match white_noise(x >> 1, y, 1) {
            grain if y > fire.1 - 3 => lit(Rgb(220, 116, 48).times(0.85 + 0.25 * grain), (x, y), Rgb(10, 14, 22)),
            grain if grain > 0.99 && y < -3 => Rgb(120, 132, 170),
            _ => lit(
                Rgb(60, 26, 10),
                (x, y),
                Rgb::NIGHT.towards(Rgb(24, 34, 62), (y + half_height) as f32 / (2 * half_height) as f32),
            ),
        });
        for tree in (-12..=12_i32).filter(|tree| tree.abs() > 1) {
            let foot = (tree * 11 + (white_noise(tree, 0, 2) * 6.0) as i32, fire.1 - 4 + tree.abs() % 2);
            let shape = PropShape {
                kind: PropKind::Fir,
                variant: (white_noise(tree, 0, 3) * 4.9) as u8,
                is_tall: tree % 2 == 0,
            };
            for ((x, y), tone) in shape.stencil(3) {
                let light = if let Tone::Body(shade) = tone { 0.5 + 0.3 * f32::from(shade) } else { 0.4 };
                let dot = (foot.0 + x * tree.signum(), foot.1 + y);
                bitmap.change(dot, |_| lit(Rgb(250, 190, 70).times(light), dot, Rgb(12, 26, 42).times(light)));
            }
        }
        Sprite::named("fire", Ticks(0), palette, None).zoomed(2).draw(bitmap, fire);
        for (&cloak, (across, down)) in cloaks.iter().zip([(-20, 0), (18, 0), (-34, 1), (32, 1)]) {
            let sitting = Sprite::named("sit", Ticks(0), palette, Some(cloak)).facing(across > 0);
            sitting.draw(bitmap, (fire.0 + across, fire.1 + down));
        }
        for index in 0..saved.min(8) as i32 {
            let across = if index % 2 == 0 { 20 + 5 * index } else { -27 - 5 * index };
            creature(EnemyKind::with(Property::CanBeRescued), EnemyState::Following, palette, false)
                .facing(across > 0)
                .draw(bitmap, (across, fire.1 + 1 + index / 2 % 2));
        }
    });
}

/// The player by a fire at the bottom of the bitmap. The first Quirkymals saved sit close, and the rest further off.
fn saved_quirkymals(bitmap: &mut Bitmap, saved: u32, palette: &Palette) {
    let near = 2 * (bitmap.width / 32 - 2).clamp(1, 8);
    let far = 2 * (bitmap.width / 24 - 1).clamp(1, 12);
    let saved = saved.min(1000) as i32;
    for index in (0..(saved - near).min(2 * far)).rev() {
        let side = 1 - 2 * (index % 2);
        let nth = index % far / 2;
        let row = index / far;
        let across = side * (16 + 12 * nth + 6 * row + 2 * (white_noise(index, 0, 4) * 1.9) as i32);
        let small = Sprite::named("resting", Ticks(27 * (index as u32 % 3)), palette, None).facing(side > 0);
        small
            .dimmed(0.75 - 0.15 * row as f32 - 0.03 * nth as f32)
            .draw(bitmap, (across, -7 - 2 * row - (nth + row) % 2));
    }
    for index in 0..saved.min(near) {
        let across = if index % 2 == 0 { 20 + 8 * index } else { -24 - 8 * index };
        let quirkymal =
            creature(EnemyKind::with(Property::CanBeRescued), EnemyState::Following, palette, false).facing(across > 0);
        quirkymal.dimmed(1.0 - 0.04 * index as f32).draw(bitmap, (across, index / 2 % 2 - 3));
    }
    Sprite::named("fire", Ticks(0), palette, None).zoomed(2).draw(bitmap, (0, -4));
    Sprite::named("sit", Ticks(0), palette, Some(CLOAK)).draw(bitmap, (-16, -3));
}

/// A player in each of these cloaks, with a lantern. Their companions stand to either side, twelve to a row.
fn party(bitmap: &mut Bitmap, (x, y): (i32, i32), cloaks: &[Rgb], companions: u32, palette: &Palette, zoom: i32) {
    let half_width = 7 * (cloaks.len() as i32 - 1);
    for index in (0..companions.min(36) as i32).rev() {
        let across = (index % 12 / 2 + 1) * [-13, 15][index as usize % 2];
        let row = index / 12;
        let companion =
            creature(EnemyKind::with(Property::CanBeRescued), EnemyState::Following, palette, false).facing(across > 0);
        let across = across + half_width * across.signum();
        companion.zoomed(zoom).draw(bitmap, (x + zoom * (across + 5 * row), y + zoom * (2 - 3 * row)));
    }
    for (&cloak, index) in cloaks.iter().zip(0..) {
        let x = x + zoom * (14 * index - half_width);
        Sprite::named("stand", Ticks(0), palette, Some(cloak)).zoomed(zoom).draw(bitmap, (x, y + zoom));
        bitmap.change_disc((x + 4 * zoom, y + zoom), 0.7 * zoom as f32, |_, _| Rgb(255, 252, 214));
    }
}
