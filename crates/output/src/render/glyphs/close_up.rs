//! Draws a close-up in glyphs: the raster renderer's picture, with a denser glyph for a brighter cell.

use ratatui::layout::Rect;

use crate::render::canvas::Canvas;
use crate::render::raster::{Rgb, close_up_cells};
use crate::render::scene::CloseUp;
use crate::render::theme::Colour;

const RAMP: [&str; 10] = [" ", " ", ".", ":", "-", "=", "+", "*", "%", "#"];
/// The brightness of the densest glyph, out of 255.
const BRIGHTEST: usize = 135;

pub fn draw(canvas: &mut Canvas, area: Rect, close_up: CloseUp, seconds: f32) {
    let theme = canvas.theme;
    let night = theme.palette.night;
    for (Rgb(red, green, blue), at) in close_up_cells(canvas, area, close_up, seconds).into_iter().zip(area.positions())
    {
        let brightness = usize::from(red.max(green).max(blue));
        let colour = Colour::from_rgb((red, green, blue), basic([red, green, blue]));
        // A glyph covers little of its cell, so it is brighter than the picture.
        let ink = Colour { rgb: colour.rgb.map(|it| (usize::from(it) * 380 / (brightness + 125)) as u8), ..colour };
        let paper = if theme.has_shades() { colour.towards(night, 55) } else { night };
        let glyph = RAMP[(brightness * RAMP.len() / BRIGHTEST).min(RAMP.len() - 1)];
        canvas.put(area, (at.x.into(), at.y.into()), glyph, theme.ink(ink).bg(theme.resolve(paper)));
    }
}

/// The terminal's own colour with the same strong primaries.
fn basic(rgb: [u8; 3]) -> u8 {
    let most = u16::from(rgb[0].max(rgb[1]).max(rgb[2]));
    let primaries = rgb.into_iter().zip([Colour::RED, Colour::GREEN, Colour::BLUE]);
    primaries.filter(|&(own, _)| 5 * u16::from(own) >= 3 * most).map(|(_, bit)| bit).sum()
}
