//! What the HUD and the menus need from a renderer, so that they need not know which one is in use.

use std::ops::RangeInclusive;
use std::time::Duration;

use ratatui::layout::Rect;
use woodlands_core::common::EnemyKind;
use woodlands_core::grid::Point;

use super::camera::Camera;
use super::canvas::Canvas;
use super::map_canvas::MapCanvas;
use super::menu_pictures::{Escape, Fireside, IconPlace, LanternPreview, TitleLayout};
use super::route_map::layout::{Grove, RouteLayout};
use super::scene::{CloseUp, CreatureFigure, Framing, PlayerFigure};

/// A block of screen cells: its columns and its rows.
pub type Cells = (RangeInclusive<i32>, RangeInclusive<i32>);

#[derive(Clone, Copy)]
#[allow(clippy::struct_excessive_bools, reason = "they are independent")]
pub struct Features {
    /// The picture goes on under the message line, and leaves no room for a side panel.
    pub fills_screen: bool,
    /// It draws the marks that players point with. If not, the HUD puts brackets there.
    pub draws_marks: bool,
    /// Menus show small pictures of creatures and things, in place of their glyphs.
    pub draws_icons: bool,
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

    /// Draws the route map without its text. `groves` has one for each leg.
    fn draw_route_map(&self, canvas: &mut Canvas, layout: &RouteLayout, groves: &[Grove]);

    /// Draws a creature for the bestiary, in its most dangerous pose.
    fn draw_portrait(&self, canvas: &mut Canvas, area: Rect, kind: EnemyKind);

    /// Fills an area with the player at a campfire.
    fn draw_campfire(&self, canvas: &mut Canvas, area: Rect, fireside: Fireside);

    /// Draws a party around a fire, in [`Features::lobby_rows`] rows.
    fn draw_lobby(&self, _canvas: &mut Canvas, _area: Rect, _players: usize) {}

    /// Fills the screen with the title's picture. `has_knelt` is whether the other ending has been reached.
    fn draw_title(&self, canvas: &mut Canvas, saved: u32, has_knelt: bool) -> TitleLayout;

    /// Draws the woods on both sides of a page's column.
    fn draw_page_backdrop(&self, canvas: &mut Canvas, column: Rect);

    /// Fills an area of the end screen.
    fn draw_escaped(&self, canvas: &mut Canvas, area: Rect, escape: Escape);

    fn draw_lantern(&self, canvas: &mut Canvas, area: Rect, preview: LanternPreview);

    /// Fills an area with a close-up, as it is so long after its start.
    fn draw_close_up(&self, canvas: &mut Canvas, area: Rect, close_up: CloseUp, seconds: f32);

    /// Draws as much of an icon as lies in the rows of `clip`, if the renderer [`Features::draws_icons`].
    fn draw_icon(&self, _canvas: &mut Canvas, _clip: Rect, _place: &IconPlace) {}
}
