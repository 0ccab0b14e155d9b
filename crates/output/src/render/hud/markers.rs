//! Writes the scene's markers on the map. One that is off the screen is pinned to the map's edge, with an arrow.

use crate::render::arrows::arrow_between;
use crate::render::glyphs::highlight_style;
use crate::render::map_canvas::MapCanvas;
use crate::render::renderer::{Cells, Renderer};
use crate::render::scene::Marker;

/// Returns the cells that it wrote in.
pub fn draw(map: &mut MapCanvas, renderer: &dyn Renderer) -> Vec<Cells> {
    let scene = map.scene;
    let mut written = Vec::new();
    for marker in &scene.markers {
        for ((x, y), text) in [place_text(map, marker), place_countdown(map, renderer, marker)].into_iter().flatten() {
            map.put((x, y), &text, highlight_style(map.canvas.theme, marker.colour));
            written.push((x..=x + text.chars().count() as i32 - 1, y..=y));
        }
    }
    written
}

fn place_text(map: &MapCanvas, marker: &Marker) -> Option<((i32, i32), String)> {
    let Marker { at, text, .. } = *marker;
    let viewpoint = map.scene.viewpoint;
    let width = text.chars().count() as i32;
    let (edge, is_off_screen) = map.camera.pinned(at, width + 1);
    if is_off_screen {
        return Some((edge, format!("{text}{}", arrow_between(viewpoint, at))));
    }
    let (x, y) = map.camera.cell(at);
    let is_shown = !marker.only_off_screen && at.tile() != viewpoint.tile();
    is_shown.then(|| ((x - width / 2, y), text.to_owned()))
}

/// Under the figure, or over it at the bottom of the map.
fn place_countdown(map: &MapCanvas, renderer: &dyn Renderer, marker: &Marker) -> Option<((i32, i32), String)> {
    let seconds = marker.countdown?;
    let area = map.camera.area;
    let ((x, y), is_off_screen) = map.camera.pinned(marker.at, 0);
    let gap = if is_off_screen { 1 } else { 1 + renderer.figure_depth(map.camera) };
    let row = if y + gap < area.bottom().into() { y + gap } else { y - gap };
    Some(((x.min(i32::from(area.right()) - 4), row), format!("{seconds}s")))
}
