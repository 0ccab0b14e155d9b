//! Draws the shape of a lantern's light in glyphs.

use ratatui::layout::Rect;

use crate::render::canvas::Canvas;
use crate::render::menu_pictures::LanternPreview;
use crate::render::theme::Colour;
use crate::render::{paint, position_hash};

pub fn draw(canvas: &mut Canvas, area: Rect, preview: LanternPreview) {
    let LanternPreview { is_earned, is_carried, .. } = preview;
    let (reach, cone) = preview.reach_and_cone();
    let reach = reach * f64::from(area.width);
    let behind = if cone > 180.0 { reach } else { 0.0 };
    let left = f64::midpoint(f64::from(area.width) - reach, behind) as i32;
    let middle = i32::from(area.height / 2);
    let light = preview.colour();
    paint(canvas, area, |x, y| {
        let across = f64::from(x - left);
        let down = f64::from(y - 2 * middle) - 0.5;
        let part = libm::hypot(across, down) / reach;
        let dark =
            Colour::new(if position_hash(x, y, 9).is_multiple_of(7) { 0x0e_1a1e } else { 0x0a_1016 }, Colour::BLACK);
        if part > 1.0 || libm::atan2(down, across).abs().to_degrees() > cone / 2.0 {
            return dark;
        }
        let strength = ((1.15 - part) * 5.0) as u32 * if is_carried || !is_earned { 14 } else { 8 };
        dark.towards(light, strength + 10).or_basic(light.basic)
    });
    let at = (i32::from(area.x) + left, i32::from(area.y) + middle);
    let mark = if is_earned { "@" } else { "?" };
    canvas.put(area, at, mark, canvas.theme.bold(canvas.palette.bone));
}
