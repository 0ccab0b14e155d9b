//! Small glyph pictures for the menus: a campfire, the player and their saved Quirkymals.

use ratatui::layout::Rect;
use woodlands_core::generate::fireside_watchers;

use super::forest_backdrop::forest_backdrop;
use super::props::prop_glyphs;
use crate::render::canvas::Canvas;
use crate::render::menu_pictures::{Fireside, Sitter, TitleLayout};
use crate::render::scene::PropShape;
use crate::render::theme::Colour;
use crate::render::{Fir, paint, position_hash};

/// Half the width of the gap between the trees, in which the title's menu stands.
const CLEARING_HALF_WIDTH: u16 = 24;
const FLAMES: [&str; 4] = ["  ·  )  ·  ", "   ( ) (   ", "  ) (▲▲) ) ", " ━━╳━━━╳━━ "];

/// Fills an area with the campfire and the firs behind it.
pub fn campfire(canvas: &mut Canvas, area: Rect, fireside: Fireside) {
    paint(canvas, area, |x, y| {
        clearing(f64::from(x - i32::from(area.width / 2)), y.into(), 2.0 * f64::from(area.height))
    });
    if let Some(art) = fireside.watcher {
        let fires = fireside_watchers().take_while(|&other| other != art).count() as i32;
        figure(canvas, area, art, 30 - 4 * fires);
    }
    fire_and_figures(canvas, area, fireside.saved);
    sitters(canvas, area, fireside.party);
    if let Some(art) = fireside.stranger {
        figure(canvas, area, art, 9);
    }
}

/// Stands a figure behind the fire's row, so many columns to the right of it.
fn figure(canvas: &mut Canvas, area: Rect, art: &str, across: i32) {
    let (ink, rows) = prop_glyphs(PropShape::Figure(art), true);
    let style = canvas.theme.bold(canvas.palette.ink(ink));
    // In a low picture it loses its feet, and not its head.
    let top = (i32::from(area.bottom()) - 2 - rows.len() as i32).max(area.y.into());
    for (row, y) in rows.iter().zip(top..) {
        canvas.put(area, (i32::from(area.x + area.width / 2) + across, y), row, style);
    }
}

/// A party round the fire, with a question mark beside each who is choosing. The first has the single player's place.
fn sitters(canvas: &mut Canvas, area: Rect, party: &[Sitter]) {
    let foot = i32::from(area.bottom()) - 2;
    for (sitter, (across, down)) in party.iter().zip([(-8, 0), (6, 0), (-6, 1), (4, 1)]) {
        let x = i32::from(area.x + area.width / 2) + across;
        let style = canvas.theme.bold(canvas.palette.seat(sitter.seat));
        canvas.put(area, (x, foot + down), if sitter.is_choosing { "@?" } else { "@" }, style);
    }
}

pub fn title(canvas: &mut Canvas, saved: u32, has_knelt: bool) -> TitleLayout {
    let screen = canvas.area();
    let palette = canvas.palette;
    forest_backdrop(canvas, CLEARING_HALF_WIDTH);
    fire_and_figures(canvas, Rect { height: screen.height - 1, ..screen }, saved);
    let watcher = if has_knelt { (-35, 4, "- -", palette.bone) } else { (-35, 9, "◉ ◉", palette.danger) };
    let figures = [watcher, (35, 6, "✿", palette.mind)];
    for (across, up, glyphs, colour) in figures {
        let at = (i32::from(screen.width / 2) + across, i32::from(screen.height) - up);
        canvas.put(screen, at, glyphs, canvas.theme.bold(colour));
    }
    let centred = |width: u16, y, height| Rect::new((screen.width / 2).saturating_sub(width / 2), y, width, height);
    let motto = centred(TitleLayout::NAME_WIDTH, screen.height.saturating_sub(20) / 3 + 5, 1);
    let menu = centred(TitleLayout::MENU_WIDTH, motto.y + 2, screen.height.saturating_sub(motto.y + 3));
    TitleLayout { motto, has_name: false, menu }
}

pub fn escaped(canvas: &mut Canvas, area: Rect, saved: u32, party: &[Colour]) {
    let theme = canvas.theme;
    let palette = canvas.palette;
    let x = i32::from(area.x + area.width / 2);
    let y = i32::from(area.bottom()) - 2;
    let players = if party.is_empty() { &[palette.bone] } else { party };
    let half_width = players.len() as i32 - 1;
    for (&colour, x) in players.iter().zip((x - half_width..).step_by(2)) {
        canvas.put(area, (x, y), "@", theme.bold(colour));
    }
    // The saved Quirkymals stand alternately right and left of the players, twenty in a row.
    for index in 0..saved.min(60) as i32 {
        let across = (index % 20 / 2 + 1) * [2, -2][index as usize % 2];
        let down = [0, 1, -1][index as usize / 20];
        canvas.put(area, (x + across + half_width * across.signum(), y + down), "ö", theme.bold(palette.friend));
    }
}

/// Draws the fire and the figures in glyphs at the bottom of an area, without a background.
fn fire_and_figures(canvas: &mut Canvas, area: Rect, saved: u32) {
    let theme = canvas.theme;
    let palette = canvas.palette;
    let x = i32::from(area.x + area.width / 2);
    let foot = i32::from(area.bottom()) - 2;
    flames(canvas, area, foot);
    canvas.put(area, (x - 8, foot), "@", theme.bold(palette.bone));
    for index in 0..saved.min(60) as i32 {
        let nth = index % 20;
        let row = [0, 1, -1][index as usize / 20];
        let across = if nth % 2 == 0 { 8 + 3 * (nth / 2) } else { -11 - 3 * (nth / 2) };
        canvas.put(area, (x + across + row, foot + row), "ö", theme.bold(palette.friend));
    }
}

/// The fire alone, in the middle of an area, with its logs in the row `foot`.
fn flames(canvas: &mut Canvas, area: Rect, foot: i32) {
    let palette = canvas.palette;
    let colours = [palette.lantern, palette.warning, palette.fire, palette.bark];
    for ((flames, colour), y) in FLAMES.into_iter().zip(colours).zip(foot - 3..) {
        for (glyph, x) in
            flames.chars().zip(i32::from(area.x + area.width / 2) - 5..).filter(|&(glyph, _)| glyph != ' ')
        {
            canvas.put(area, (x, y), glyph.encode_utf8(&mut [0; 4]), canvas.theme.bold(colour));
        }
    }
}

fn clearing(across: f64, down: f64, height: f64) -> Colour {
    let warmth = (1.0 - libm::hypot(across / 34.0, (height - 4.0 - down) / 13.0)).max(0.0);
    let lit = |hex, basic, most: f64| {
        Colour::new(hex, basic).towards(Colour::new(0xe0_7028, 0), (warmth * warmth * most / 5.0) as u32 * 5)
    };
    let tree = (across / 8.0).round();
    let tall = height * (0.55 + f64::from(position_hash(tree as i32, 0, 3) % 40) / 100.0);
    let fir = Fir { tip: height - 4.0 - tall, foot: height - 5.0, from_trunk: (across - 8.0 * tree).abs() };
    match () {
        () if down > height - 5.0 => lit(0x0a_0e12, Colour::BLACK, 50.0),
        () if tree.abs() > 1.0 && fir.covers(down) => lit(0x0e_1e26, Colour::GREEN, 90.0),
        () => lit(0x08_0b16, Colour::BLACK, 26.0),
    }
}
