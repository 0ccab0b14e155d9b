//! Draws a level that is being edited, with the renderer that the game uses.

use woodlands_core::common::{Tuning, Variant};
use woodlands_core::grid::Rect;
use woodlands_core::level::Sketch;

use super::camera::Camera;
use super::canvas::Canvas;
use super::map_canvas::MapCanvas;
use super::renderer_choice::renderer_for;
use super::scene::Scene;

/// The sketch should cover the camera's `scene_area`.
pub fn draw_sketch(canvas: &mut Canvas, camera: Camera, sketch: &Sketch, tuning: &Tuning, variants: &[Variant]) {
    if let Some(image) = &mut canvas.image {
        image.tile_columns = Some(camera.scale);
    }
    let Rect { corner, width, height } = camera.tiles();
    let scene =
        &Scene::of_sketch(sketch, tuning, variants, corner.offset(width as i32 / 2, height as i32 / 2).centre());
    renderer_for(canvas.theme).draw(&mut MapCanvas { canvas, camera, scene });
}
