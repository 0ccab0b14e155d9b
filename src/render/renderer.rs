//! What the HUD and the menus need from a renderer, so that they need not know which one is in use.

use std::ops::RangeInclusive;
use std::time::Duration;

use ratatui::layout::Rect;

use super::camera::Camera;
use super::canvas::Canvas;
use super::map_canvas::MapCanvas;
use super::route_map::layout::RouteLayout;
use super::scene::{CreatureFigure, Framing, PlayerFigure};
use super::theme::Colour;
use crate::common::EnemyKind;
use crate::grid::Point;
use crate::level::Look;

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
    /// The time between frames while something moves and no tick brings a frame.
    pub frame_time: Duration,
    /// What a frame costs. A repeated input gets a frame of its own only if they are cheap.
    pub frame_cost: FrameCost,
    /// The rows that [`Renderer::draw_lobby`] needs, if the renderer has a picture for the lobby.
    pub lobby_rows: Option<u16>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FrameCost {
    Cheap,
    Expensive,
}

/// What stands for each kind of shelter in the help.
pub struct Legend {
    pub log: &'static str,
    pub bush: &'static str,
    pub campfire: &'static str,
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

    /// Draws the route map without its text. `looks` has one for each leg.
    fn draw_route_map(&self, canvas: &mut Canvas, layout: &RouteLayout, looks: &[Look]);

    /// Draws a creature for the bestiary, in its most dangerous pose.
    fn draw_portrait(&self, canvas: &mut Canvas, area: Rect, kind: EnemyKind);

    /// Fills an area with the player at a campfire, among the Quirkymals that they have saved.
    fn draw_campfire(&self, canvas: &mut Canvas, area: Rect, saved: u32);

    /// Draws a party around a fire, in [`Features::lobby_rows`] rows.
    fn draw_lobby(&self, _canvas: &mut Canvas, _area: Rect, _players: usize) {}

    /// Draws the campfire and the creatures over the title screen's forest.
    fn draw_title_figures(&self, canvas: &mut Canvas, saved: u32);

    /// Draws everyone who got out, over the end screen's sky. `party` is empty for a single player.
    fn draw_escaped(&self, canvas: &mut Canvas, area: Rect, saved: u32, party: &[Colour]);

    fn legend(&self) -> Legend;
}
