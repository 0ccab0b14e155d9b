//! Shows the pixel picture as block cells or as an image, and says which cells its figures cover.

use std::time::Duration;

use ratatui::layout::Rect;

use super::cast::Actor;
use super::{figure_cells, menu_art, route_map};
use crate::common::EnemyKind;
use crate::grid::Point;
use crate::level::Look;
use crate::render::camera::Camera;
use crate::render::canvas::Canvas;
use crate::render::map_canvas::MapCanvas;
use crate::render::renderer::{Cells, Features, FrameCost, Legend, Renderer};
use crate::render::route_map::layout::RouteLayout;
use crate::render::scene::{CreatureFigure, Framing, PlayerFigure};
use crate::render::theme::{Colour, Palette};

pub struct PixelOutput;

impl Renderer for PixelOutput {
    fn features(&self) -> Features {
        Features {
            fills_screen: true,
            draws_marks: true,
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

    fn draw_route_map(&self, canvas: &mut Canvas, layout: &RouteLayout, looks: &[Look]) {
        route_map::draw(canvas, layout, looks);
    }

    fn draw_portrait(&self, canvas: &mut Canvas, area: Rect, kind: EnemyKind) {
        menu_art::portrait(canvas, area, kind);
    }

    fn draw_campfire(&self, canvas: &mut Canvas, area: Rect, saved: u32) {
        menu_art::campfire(canvas, area, saved);
    }

    fn draw_lobby(&self, canvas: &mut Canvas, area: Rect, players: usize) {
        menu_art::lobby(canvas, area, players);
    }

    fn draw_title_figures(&self, canvas: &mut Canvas, saved: u32) {
        menu_art::title_figures(canvas, saved);
    }

    fn draw_escaped(&self, canvas: &mut Canvas, area: Rect, saved: u32, party: &[Colour]) {
        menu_art::escaped(canvas, area, saved, party);
    }

    fn legend(&self) -> Legend {
        Legend { log: "▄▄▄", bush: "▟█▙", campfire: "▗▙" }
    }
}
