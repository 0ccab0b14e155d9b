//! Pictures in half blocks, two square pixels to a cell.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::canvas::Canvas;
use super::theme::{Colour, Theme};

/// Paints an area by calling `pixel` with coordinates relative to its corner. In ASCII a cell is one pixel. With
/// few colours, each pixel's basic colour picks a shade character: none for black, and a light one for the sky.
pub fn paint(canvas: &mut Canvas, area: Rect, pixel: impl Fn(i32, i32) -> Colour) {
    // Most cells are like the one before, and finding the nearest of 256 colours is slow.
    let mut last = None;
    for cell in area.positions() {
        let x = i32::from(cell.x - area.x);
        let y = i32::from(cell.y - area.y);
        let pixels = [pixel(x, 2 * y), pixel(x, 2 * y + 1)];
        last.take_if(|(before, _)| *before != pixels);
        if let (_, Some((glyph, style))) = *last.get_or_insert_with(|| (pixels, look_of(canvas.theme, pixels))) {
            canvas.put(area, (cell.x.into(), cell.y.into()), glyph, style);
        }
    }
}

/// `None` leaves the cell as it is.
fn look_of(theme: Theme, [upper, lower]: [Colour; 2]) -> Option<(&'static str, Style)> {
    if theme.has_shades() {
        let glyph = if upper == lower || theme.display.ascii { " " } else { "▀" };
        return Some((glyph, theme.ink(upper).bg(theme.resolve(lower))));
    }
    let shade = match lower.basic {
        Colour::BLACK => return None,
        Colour::BLUE | Colour::MAGENTA | Colour::RED => "░",
        Colour::BRIGHT.. => "█",
        _ => "▒",
    };
    Some((shade, theme.ink(lower.towards(theme.palette.bone, 15))))
}
