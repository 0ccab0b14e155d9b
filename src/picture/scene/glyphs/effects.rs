//! Draws the red edges and the vignette in glyphs.

use crate::grid::{Direction, Ratio, Ticks};
use crate::picture::scene::stage::MapCanvas;
use crate::picture::theme::Colour;
use crate::picture::{feeling, scatter};

pub fn draw(map: &mut MapCanvas) {
    if map.view.mind_level() > Ratio::ZERO {
        close_in(map);
    }
    for (side, depth) in feeling::alarmed_sides(&map.view, map.canvas.theme.flicker) {
        edge(map, side, depth, map.canvas.palette.danger);
    }
}

/// A ragged band of colour, `depth` columns deep, along the side or corner of the map.
fn edge(map: &mut MapCanvas, side: Direction, depth: i32, colour: Colour) {
    let (area, theme, beat, (across, down)) = (map.camera.area, map.canvas.theme, map.beat(Ticks(3)), side.offset());
    let night = theme.palette.night;
    let style = theme.ink(colour.towards(night, 30).or_basic(Colour::RED)).bg(theme.resolve(night));
    for cell in area.positions() {
        let (x, y) = (i32::from(cell.x), i32::from(cell.y));
        let from_edge = |way: i32, at: i32, first: u16, beyond: u16| {
            [at - i32::from(first), i32::MAX / 4, i32::from(beyond) - 1 - at][(way + 1) as usize]
        };
        let (columns, rows) =
            (from_edge(across, x, area.left(), area.right()), from_edge(down, y, area.top(), area.bottom()));
        let (inset, along) = if across == 0 { (3 * rows, x) } else { (columns, y) };
        let left = depth + (scatter(along, 0, beat) % 3) as i32 - inset;
        if left > 0 {
            map.put((x, y), ["░", "▒", "▓"][(left as usize - 1).min(2)], style);
        }
    }
}

/// Darkness closes in on the player as the Mindcontroller's level rises. Creatures are drawn over it.
fn close_in(map: &mut MapCanvas) {
    let (view, theme, area, beat) = (map.view, map.canvas.theme, map.camera.area, map.beat(Ticks(3)));
    let alarm = feeling::mind_alarm(&view);
    let widest = libm::hypot(area.width.into(), 2.0 * f64::from(area.height)) / 2.0;
    let last_light = feeling::LAST_LIGHT.to_f64() * f64::from(map.camera.zoom);
    let radius = last_light + (widest - last_light).max(0.0) * (1.0 - alarm).powi(2);
    let (player, palette) = (map.camera.cell(view.at()), theme.palette);
    let shade = |percent, basic| palette.mind.towards(palette.night, percent).or_basic(basic);
    let style = theme.ink(shade(40, Colour::MAGENTA)).bg(theme.resolve(shade(93, Colour::BLACK)));
    for cell in area.positions() {
        let (x, y) = (i32::from(cell.x), i32::from(cell.y));
        let beyond = libm::hypot((x - player.0).into(), 2.0 * f64::from(y - player.1)) - radius;
        let glyph = match beyond {
            ..0.0 => continue,
            ..5.0 => ["▒", "░"][usize::from(beyond > 2.0 || scatter(x, y, beat).is_multiple_of(3))],
            _ if scatter(x, y, beat / 4).is_multiple_of(61) => "◉",
            _ => " ",
        };
        map.put((x, y), glyph, style);
    }
}
