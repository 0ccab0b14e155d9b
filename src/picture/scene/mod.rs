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
mod status_bar;
mod tells;

use ratatui::layout::Rect;
use ratatui::style::Style;

pub use camera::Camera;
#[cfg(test)]
pub use creatures::{ghostly, standing_out};
pub use forest::Forest;

use super::canvas::Canvas;
use crate::client::{Animator, Client, View};
use crate::grid::{Direction, Point, Ticks};
use crate::protocol::NetworkId;

/// From this width on there is a side panel.
const WIDE: u16 = 110;
const PANEL_WIDTH: u16 = 28;

pub struct Scene<'a> {
    pub view: View<'a>,
    animator: &'a Animator,
    /// The creature that the gaze is locked on.
    pub lock: Option<NetworkId>,
}

impl<'a> Scene<'a> {
    pub fn new(client: &'a Client, animator: &'a Animator) -> Self {
        Self { view: animator.view(client), animator, lock: None }
    }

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
        let map = &mut Map { canvas, camera, view: self.view };
        ground::draw(map);
        tells::draw(map);
        effects::draw(map);
        creatures::draw(map, self);
        markers::draw(map);
    }

    /// Under the status bar, and over the message line.
    pub fn map_area(screen: Rect) -> Rect {
        let width = if screen.width >= WIDE { screen.width - PANEL_WIDTH } else { screen.width };
        Rect { y: screen.y + 1, width, height: screen.height.saturating_sub(2), ..screen }
    }
}

/// The part of the canvas that shows the woods.
struct Map<'m, 'c> {
    canvas: &'m mut Canvas<'c>,
    camera: Camera,
    view: View<'m>,
}

impl Map<'_, '_> {
    /// Writes at a cell of the screen, within the map.
    fn put(&mut self, cell: (i32, i32), text: &str, style: Style) {
        self.canvas.put(self.camera.area, cell, text, style);
    }

    /// A counter that goes up once a `period`, for whatever flickers. It stands still for those
    /// who have turned flicker off.
    fn beat(&self, period: Ticks) -> u32 {
        if self.canvas.theme.flicker { self.view.now().0 / period.0 } else { 0 }
    }
}

/// The same arbitrary number for the same three, so that scenery needs no state.
pub fn scatter(a: i32, b: i32, salt: u32) -> u32 {
    let mixed =
        (a as u32).wrapping_mul(0x9e37_79b1) ^ (b as u32).wrapping_mul(0x85eb_ca6b) ^ salt.wrapping_mul(0xc2b2_ae35);
    (mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d) >> 12
}

fn arrow(direction: Direction) -> &'static str {
    ["↑", "↗", "→", "↘", "↓", "↙", "←", "↖"][direction as usize]
}

fn arrow_between(from: Point, to: Point) -> &'static str {
    Direction::nearest(to - from).map_or("·", arrow)
}
