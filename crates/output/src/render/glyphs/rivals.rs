//! Draws the ghosts of a race in glyphs.

use crate::render::map_canvas::MapCanvas;

pub fn draw(map: &mut MapCanvas) {
    let style = map.canvas.theme.ink(map.canvas.palette.bone);
    for rival in &map.scene.rivals {
        let (x, y) = map.camera.cell(rival.at);
        map.put((x - 1, y), if rival.has_fallen { "_+_" } else { "[°]" }, style);
    }
}
