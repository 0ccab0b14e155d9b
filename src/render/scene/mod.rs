//! A game at one moment: the woods in either picture, and the words round them. Play, replays and exports all draw this.

mod captions;
mod glyphs;
mod markers;
mod message;
mod modifier_notices;
mod oil_gauge;
mod party;
mod route_messages;
mod side_panel;
mod stage;
mod status_bar;
mod transition;
mod weather_hud;

use ratatui::layout::Rect;

#[cfg(test)]
pub use glyphs::creatures::{ghost_style, highlight_style};
pub use glyphs::tileset::Tileset;
pub use route_messages::departure_countdown;
pub use stage::GameFrame;
pub use transition::LegTransition;

use super::canvas::Canvas;
use super::pixels::Viewport;
use super::{Camera, screen_effects};
use captions::Captions;
pub use stage::arrow_between;
use stage::{MapCanvas, PANEL_WIDTH};

impl GameFrame<'_> {
    /// Fills `screen` with the status bar, the map and the message line.
    pub fn draw(&self, canvas: &mut Canvas, screen: Rect) {
        let camera = self.camera(canvas.theme, screen);
        // Pixels go on under the message line, whose words lie over them.
        let under = u16::from(canvas.theme.has_pixels);
        let captions = Captions::of(canvas, camera, self);
        let woods = Rect { height: camera.area.height + under, ..camera.area };
        self.draw_woods(canvas, camera, woods, Some(captions.top()));
        status_bar::draw(canvas, Rect { height: 1, ..screen }, &self.view);
        modifier_notices::draw(canvas, camera.area, captions.top(), &self.view);
        captions.draw(canvas, &self.view);
        let map = camera.area;
        if map.width < screen.width {
            side_panel::draw(canvas, Rect { x: map.right(), width: PANEL_WIDTH, height: map.height + 1, ..map }, self);
        }
    }

    /// Draws the woods alone, with the names of those in them.
    pub fn draw_map(&self, canvas: &mut Canvas, area: Rect) {
        self.draw_woods(canvas, Camera::new(area, &self.view, canvas.theme), area, None);
    }

    /// With `captions_top`, a party's strip and chat are drawn too, over that row.
    fn draw_woods(&self, canvas: &mut Canvas, camera: Camera, area: Rect, captions_top: Option<u16>) {
        let theme = canvas.theme;
        let view = self.view;
        let shake =
            screen_effects::hit_shake(&view) + if theme.has_pixels { screen_effects::sweep_shake(&view) } else { 0 };
        let map = &mut MapCanvas { camera: camera.shifted(if theme.flicker { shake } else { 0 }), canvas, view };
        if theme.has_pixels {
            let camera = map.camera.with_area(area.intersection(map.canvas.area()));
            map.canvas.pixel_renderer.paint(&Viewport::new(view, camera, theme), camera, self.animator, self.lock);
            map.canvas.pixel_renderer.bitmap.write_cells(map.canvas.buffer, camera.area);
        } else {
            glyphs::ground::draw(map);
            glyphs::weather::draw(map);
            glyphs::tells::draw(map);
            glyphs::shrines::draw(map);
            glyphs::effects::draw(map);
            glyphs::creatures::draw(map, self);
        }
        if captions_top.is_some() {
            weather_hud::draw(map.canvas, camera.area, &view);
        }
        let markers = markers::of(map);
        for marker in &markers {
            marker.draw(map);
        }
        if view.is_together() {
            party::draw(map, self.animator, &markers, captions_top);
        }
    }
}
