//! Shows the pixel picture as block cells or as an image, and says which cells its figures cover.

use std::time::Duration;

use ratatui::layout::Rect;
use woodlands_core::common::EnemyKind;
use woodlands_core::grid::Point;

use super::actors::Actor;
use super::menu_canvas::Stage;
use super::projection::{Projection, Scale};
use super::rgb::Rgb;
use super::{figure_cells, icons, menu_art, route_map};
use crate::render::camera::Camera;
use crate::render::canvas::Canvas;
use crate::render::map_canvas::MapCanvas;
use crate::render::menu_pictures::{Escape, Fireside, IconPlace, LanternPreview, TitleLayout};
use crate::render::renderer::{Cells, Features, FrameCost, Renderer};
use crate::render::route_map::layout::{Grove, RouteLayout};
use crate::render::scene::{CloseUp, CreatureFigure, Framing, PlayerFigure};
use crate::render::theme::Palette;

pub struct PixelOutput;

impl Renderer for PixelOutput {
    fn features(&self) -> Features {
        Features {
            fills_screen: true,
            draws_marks: true,
            draws_icons: true,
            shakes_for_sweeps: true,
            frame_time: Duration::from_millis(36),
            frame_cost: FrameCost::Expensive,
            lobby_rows: Some(8),
        }
    }

    fn camera(&self, area: Rect, framing: Framing) -> Camera {
        Camera::for_pixels(area, framing)
    }

    fn draw(&self, map: &mut MapCanvas) {
        let canvas = &mut *map.canvas;
        let resolution = canvas.resolution();
        canvas.pixel_renderer.paint(map.scene, map.camera, resolution, canvas.theme);
        canvas.show_rendered(map.camera.area);
    }

    fn creature_cells(&self, camera: Camera, creature: &CreatureFigure) -> Vec<Cells> {
        figure_cells::of(&Actor::creature(creature, &Palette::USUAL), camera)
    }

    fn player_cells(&self, camera: Camera, player: &PlayerFigure) -> Vec<Cells> {
        let (x, y) = camera.cell(player.at);
        let rows = (3 * camera.scale + 7) / 4;
        vec![(x - camera.scale - 2..=x + camera.scale + 2, y - rows..=y + 1)]
    }

    fn mark_cells(&self, camera: Camera, at: Point) -> Cells {
        let (x, y) = camera.cell(at);
        let reach = (camera.scale + 1) / 3;
        (x - 5 * reach..=x + 5 * reach, y - 3 * reach..=y + 3 * reach)
    }

    fn figure_depth(&self, camera: Camera) -> i32 {
        (camera.scale + 4) / 6
    }

    fn draw_route_map(&self, canvas: &mut Canvas, layout: &RouteLayout, groves: &[Grove]) {
        route_map::draw(canvas, layout, groves);
    }

    fn draw_portrait(&self, canvas: &mut Canvas, area: Rect, kind: EnemyKind) {
        menu_art::portrait(canvas, area, kind);
    }

    fn draw_campfire(&self, canvas: &mut Canvas, area: Rect, fireside: Fireside) {
        menu_art::campfire(canvas, area, fireside);
    }

    fn draw_lobby(&self, canvas: &mut Canvas, area: Rect, players: usize) {
        menu_art::lobby(canvas, area, players);
    }

    fn draw_title(&self, canvas: &mut Canvas, saved: u32, has_knelt: bool) -> TitleLayout {
        menu_art::title(canvas, saved, has_knelt)
    }

    fn draw_page_backdrop(&self, canvas: &mut Canvas, column: Rect) {
        menu_art::page_backdrop(canvas, column);
    }

    fn draw_escaped(&self, canvas: &mut Canvas, area: Rect, escape: Escape) {
        menu_art::escaped(canvas, area, escape);
    }

    fn draw_lantern(&self, canvas: &mut Canvas, area: Rect, preview: LanternPreview) {
        menu_art::lantern(canvas, area, preview);
    }

    fn draw_close_up(&self, canvas: &mut Canvas, area: Rect, close_up: CloseUp, seconds: f32) {
        let theme = canvas.theme;
        Stage::show(canvas, area, 2, |stage| stage.renderer.paint_close_up(close_up, seconds, theme));
    }

    fn draw_icon(&self, canvas: &mut Canvas, clip: Rect, place: &IconPlace) {
        icons::draw(canvas, clip, place);
    }
}

/// The colour of each cell of a close-up, row by row.
pub fn close_up_cells(canvas: &mut Canvas, area: Rect, close_up: CloseUp, seconds: f32) -> Vec<Rgb> {
    let renderer = &mut *canvas.pixel_renderer;
    let scale = Scale { across: 2, down: 1 };
    renderer.bitmap.project(Projection { scale, corner: (0, 0), width: area.width.into(), height: area.height.into() });
    if !area.is_empty() {
        renderer.paint_close_up(close_up, seconds, canvas.theme);
    }
    renderer.bitmap.colours().collect()
}
