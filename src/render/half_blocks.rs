//! Pictures in half blocks, two square pixels to a cell.

use ratatui::layout::Rect;

use super::canvas::Canvas;
use super::theme::Colour;

/// Paints an area by calling `pixel` with coordinates relative to its corner. In ASCII a cell is one pixel. With
/// few colours, each pixel's basic colour picks a shade character: none for black, and a light one for the sky.
pub fn paint(canvas: &mut Canvas, area: Rect, pixel: impl Fn(i32, i32) -> Colour) {
    let theme = canvas.theme;
    for cell in area.positions() {
        let x = i32::from(cell.x - area.x);
        let y = i32::from(cell.y - area.y);
        let upper = pixel(x, 2 * y);
        let lower = pixel(x, 2 * y + 1);
        let (glyph, style) = if theme.has_shades() {
            (if upper == lower || theme.display.ascii { " " } else { "▀" }, theme.ink(upper).bg(theme.resolve(lower)))
        } else {
            let shade = match lower.basic {
                Colour::BLACK => continue,
                Colour::BLUE | Colour::MAGENTA | Colour::RED => "░",
                Colour::BRIGHT.. => "█",
                _ => "▒",
            };
            (shade, theme.ink(lower.towards(theme.palette.bone, 15)))
        };
        canvas.put(area, (cell.x.into(), cell.y.into()), glyph, style);
    }
}
