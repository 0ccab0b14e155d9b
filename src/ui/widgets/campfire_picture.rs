//! Draws a campfire with the player and their saved Quirkymals around it, in pixels or glyphs.

use ratatui::layout::Rect;

use super::{Fir, paint};
use crate::render::canvas::Canvas;
use crate::render::theme::Colour;
use crate::render::{menu_art, position_hash};

const FLAMES: [&str; 4] = ["  ·  )  ·  ", "   ( ) (   ", "  ) (▲▲) ) ", " ━━╳━━━╳━━ "];

/// Fills an area with the campfire and the firs behind it.
pub fn campfire(canvas: &mut Canvas, area: Rect, saved: u32) {
    if canvas.theme.has_pixels {
        return menu_art::fireside(canvas, area, saved);
    }
    paint(canvas, area, |x, y| {
        clearing(f64::from(x - i32::from(area.width / 2)), y.into(), 2.0 * f64::from(area.height))
    });
    fire_and_figures(canvas, area, saved);
}

/// Draws the fire and the figures in glyphs at the bottom of an area, without a background.
pub fn fire_and_figures(canvas: &mut Canvas, area: Rect, saved: u32) {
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
