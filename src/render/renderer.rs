//! What the rest of a frame needs from a renderer, so that it need not know which one is in use.

use std::ops::RangeInclusive;

use ratatui::layout::Rect;

use super::camera::Camera;
use super::map_canvas::MapCanvas;
use super::scene::{CreatureFigure, Framing, PlayerFigure};
use crate::grid::Point;

/// A block of screen cells: its columns and its rows.
pub type Cells = (RangeInclusive<i32>, RangeInclusive<i32>);

#[derive(Clone, Copy)]
pub struct Features {
    /// The picture goes on under the message line, and leaves no room for a side panel.
    pub fills_screen: bool,
    /// It draws the marks that players point with. If not, the HUD puts brackets there.
    pub draws_marks: bool,
    /// The picture trembles while a sweep is near.
    pub shakes_for_sweeps: bool,
}

pub trait Renderer {
    fn features(&self) -> Features;

    fn camera(&self, area: Rect, framing: Framing) -> Camera;

    /// Draws the map's scene, apart from its markers and labels, which are text.
    fn draw(&self, map: &mut MapCanvas);

    /// The cells that a creature may cover. Text keeps out of them.
    fn creature_cells(&self, camera: Camera, creature: &CreatureFigure) -> Vec<Cells>;

    fn player_cells(&self, camera: Camera, player: &PlayerFigure) -> Vec<Cells>;

    fn mark_cells(&self, camera: Camera, at: Point) -> Cells;

    /// How many rows a figure reaches below its position. It reaches twice as many above.
    fn figure_depth(&self, camera: Camera) -> i32;
}
