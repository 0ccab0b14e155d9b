//! The part of the canvas that shows the woods, with the scene to draw there.

use ratatui::style::Style;

use super::camera::Camera;
use super::canvas::Canvas;
use super::scene::Scene;

pub struct MapCanvas<'m, 'c> {
    pub canvas: &'m mut Canvas<'c>,
    pub camera: Camera,
    pub scene: &'m Scene<'m>,
}

impl MapCanvas<'_, '_> {
    /// Writes at a cell of the screen, within the map.
    pub fn put(&mut self, cell: (i32, i32), text: &str, style: Style) {
        self.canvas.put(self.camera.area, cell, text, style);
    }
}
