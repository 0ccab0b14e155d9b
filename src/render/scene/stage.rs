//! What every part of the picture is drawn from, and on.

use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::client::{Animator, Client, View};
use crate::common::EnemyKind;
use crate::grid::{Direction, Point, Ticks};
use crate::profile::Familiarity;
use crate::protocol::NetworkId;
use crate::render::Camera;
use crate::render::canvas::Canvas;
use crate::render::theme::Theme;

/// From this width on the glyph picture has a side panel.
const WIDE: u16 = 110;
pub const PANEL_WIDTH: u16 = 28;

pub struct GameFrame<'a> {
    pub view: View<'a>,
    pub(super) animator: &'a Animator,
    /// The creature that the gaze is locked on.
    pub lock: Option<NetworkId>,
    /// A page of the bestiary that has just grown.
    pub finding: Option<(EnemyKind, Familiarity)>,
}

impl<'a> GameFrame<'a> {
    pub fn new(client: &'a Client, animator: &'a Animator) -> Self {
        Self { view: animator.view(client), animator, lock: None, finding: None }
    }

    /// Its map lies under the status bar, and over the message line.
    pub fn camera(&self, theme: Theme, screen: Rect) -> Camera {
        let width = if screen.width >= WIDE && !theme.has_pixels { screen.width - PANEL_WIDTH } else { screen.width };
        Camera::new(
            Rect { y: screen.y + 1, width, height: screen.height.saturating_sub(2), ..screen },
            &self.view,
            theme,
        )
    }
}

/// The part of the canvas that shows the woods.
pub struct MapCanvas<'m, 'c> {
    pub canvas: &'m mut Canvas<'c>,
    pub camera: Camera,
    pub view: View<'m>,
}

impl MapCanvas<'_, '_> {
    /// Writes at a cell of the screen, within the map.
    pub fn put(&mut self, cell: (i32, i32), text: &str, style: Style) {
        self.canvas.put(self.camera.area, cell, text, style);
    }

    /// A counter that goes up once a `period`, for whatever flickers. It stands still for those
    /// who have turned flicker off.
    pub fn beat(&self, period: Ticks) -> u32 {
        if self.canvas.theme.flicker { self.view.now().0 / period.0 } else { 0 }
    }
}

pub fn arrow(direction: Direction) -> &'static str {
    ["↑", "↗", "→", "↘", "↓", "↙", "←", "↖"][direction as usize]
}

pub fn arrow_between(from: Point, to: Point) -> &'static str {
    Direction::nearest(to - from).map_or("·", arrow)
}
