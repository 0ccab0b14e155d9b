//! The picture of a game at one moment. Play, replays and exports all draw this.

mod camera;
mod captions;
mod creatures;
mod effects;
mod forest;
mod ground;
mod lighting;
mod markers;
mod message;
mod side_panel;
mod stage;
mod status_bar;
mod tells;

use ratatui::layout::Rect;

pub use camera::Camera;
#[cfg(test)]
pub use creatures::{ghostly, standing_out};
pub use forest::Forest;
pub use stage::{Scene, scatter};

use super::canvas::Canvas;
use stage::{MapCanvas, PANEL_WIDTH, arrow, arrow_between};

impl Scene<'_> {
    /// Fills `screen` with the status bar, the map and the message line.
    pub fn draw(&self, canvas: &mut Canvas, screen: Rect) {
        let map = Self::map_area(screen);
        self.draw_map(canvas, map);
        status_bar::draw(canvas, Rect { height: 1, ..screen }, &self.view);
        captions::draw(canvas, map, self);
        if map.width < screen.width {
            side_panel::draw(canvas, Rect { x: map.right(), width: PANEL_WIDTH, height: map.height + 1, ..map }, self);
        }
    }

    /// Draws the woods alone, back to front.
    pub fn draw_map(&self, canvas: &mut Canvas, area: Rect) {
        let camera = Camera::new(area, &self.view).jolted(effects::jolt(canvas.theme, &self.view));
        let map = &mut MapCanvas { canvas, camera, view: self.view };
        ground::draw(map);
        tells::draw(map);
        effects::draw(map);
        creatures::draw(map, self);
        markers::draw(map);
    }
}
