//! Draws the red edges and the vignette in glyphs.

use woodlands_core::grid::Direction;

use super::insets;
use crate::render::map_canvas::MapCanvas;
use crate::render::position_hash;
use crate::render::scene::MIN_VIGNETTE_RADIUS;
use crate::render::theme::Colour;

pub fn draw(map: &mut MapCanvas) {
    let scene = map.scene;
    if let Some(strength) = scene.effects.vignette {
        draw_vignette(map, strength);
    }
    for &(side, depth) in &scene.effects.red_edges {
        draw_edge_glow(map, side, depth, map.canvas.palette.danger);
    }
}

/// A ragged band of colour, `depth` columns deep, along the side or corner of the map.
fn draw_edge_glow(map: &mut MapCanvas, side: Direction, depth: i32, colour: Colour) {
    let area = map.camera.area;
    let theme = map.canvas.theme;
    let beat = map.scene.beat(3);
    let (across, down) = side.offset();
    let night = theme.palette.night;
    let style = theme.ink(colour.towards(night, 30).or_basic(Colour::RED)).bg(theme.resolve(night));
    for cell in area.positions() {
        let x = i32::from(cell.x);
        let y = i32::from(cell.y);
        let from_edge = |way: i32, at: i32, first: u16, beyond: u16| {
            [at - i32::from(first), i32::MAX / 4, i32::from(beyond) - 1 - at][(way + 1) as usize]
        };
        let columns = from_edge(across, x, area.left(), area.right());
        let rows = from_edge(down, y, area.top(), area.bottom());
        let (inset, along) = if across == 0 { (3 * rows, x) } else { (columns, y) };
        let left = depth + (position_hash(along, 0, beat) % 3) as i32 - inset;
        if left > 0 {
            map.put((x, y), ["░", "▒", "▓"][(left as usize - 1).min(2)], style);
        }
    }
}

/// Darkness closes in on the player as the Mindcontroller's level rises. Creatures are drawn over it.
fn draw_vignette(map: &mut MapCanvas, strength: f64) {
    let theme = map.canvas.theme;
    let area = map.camera.area;
    let beat = map.scene.beat(3);
    let widest = libm::hypot(area.width.into(), 2.0 * f64::from(area.height)) / 2.0;
    let min_radius = MIN_VIGNETTE_RADIUS.to_f64() * f64::from(map.camera.zoom);
    let radius = min_radius + (widest - min_radius).max(0.0) * (1.0 - strength).powi(2);
    let player = map.camera.cell(map.scene.viewpoint);
    let palette = theme.palette;
    let shade = |percent, basic| palette.mind.towards(palette.night, percent).or_basic(basic);
    let style = theme.ink(shade(40, Colour::MAGENTA)).bg(theme.resolve(shade(93, Colour::BLACK)));
    let distance = |(x, y): (i32, i32)| libm::hypot((x - player.0).into(), 2.0 * f64::from(y - player.1)) - radius;
    for cell in area.positions() {
        let x = i32::from(cell.x);
        let y = i32::from(cell.y);
        let beyond = distance((x, y));
        let glyph = match beyond {
            ..0.0 => continue,
            ..5.0 => ["▒", "░"][usize::from(beyond > 2.0 || position_hash(x, y, beat).is_multiple_of(3))],
            _ if position_hash(x, y, beat / 4).is_multiple_of(61) => "◉",
            _ => " ",
        };
        map.put((x, y), glyph, style);
    }
    insets::draw_face(map, strength, style.patch(theme.ink(palette.bone)), |cell| distance(cell) >= 0.0);
}
