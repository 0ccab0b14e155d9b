//! Draws the shape of a lantern's light.

use ratatui::layout::Rect;

use crate::common::LanternKind;
use crate::render::canvas::Canvas;
use crate::render::menu_pictures::LanternPreview;
use crate::render::renderer_for;

pub fn draw(canvas: &mut Canvas, area: Rect, lantern: LanternKind, is_earned: bool, is_carried: bool) {
    renderer_for(canvas.theme).draw_lantern(canvas, area, LanternPreview { lantern, is_earned, is_carried });
}
