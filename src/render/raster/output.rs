//! Shows the pixel picture as block cells or as an image, and says which cells its figures cover.

use std::time::Duration;

use ratatui::layout::Rect;

use super::{menu_art, route_map};
use crate::client::SpriteMedium;
use crate::common::EnemyKind;
use crate::grid::Point;
use crate::level::Look;
use crate::render::camera::Camera;
use crate::render::canvas::Canvas;
use crate::render::map_canvas::MapCanvas;
use crate::render::renderer::{Cells, Features, FrameCost, Legend, Renderer};
use crate::render::route_map::layout::RouteLayout;
use crate::render::scene::{CreatureFigure, Framing, PlayerFigure};
use crate::render::theme::Colour;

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
        canvas.pixel_renderer.paint(map.scene, map.camera, resolution, canvas.palette);
        canvas.show_rendered(map.camera.area);
    }

    fn creature_cells(&self, camera: Camera, creature: &CreatureFigure) -> Vec<Cells> {
        let (x, y) = camera.cell(creature.pose.at);
        let zoom = camera.sprite_zoom();
        let row = |pixel: i32| y + pixel.div_euclid(2);
        let cells = |(across, down): (i32, i32)| {
            // The sprite may be mirrored, so both sides are kept clear.
            let half_width = (across.abs() + 1) * zoom;
            (x - half_width..=x + half_width, row((down - 1) * zoom)..=row((down + 1) * zoom + 1))
        };
        creature.parts(SpriteMedium::Pixels).map(|part| cells(part.offset)).collect()
    }

    fn player_cells(&self, camera: Camera, player: &PlayerFigure) -> Vec<Cells> {
        let (x, y) = camera.cell(player.at);
        let zoom = camera.sprite_zoom();
        vec![(x - 3 * zoom..=x + 3 * zoom, y - 2 * zoom..=y + zoom)]
    }

    fn mark_cells(&self, camera: Camera, at: Point) -> Cells {
        let (x, y) = camera.cell(at);
        let zoom = camera.sprite_zoom();
        (x - 5 * zoom..=x + 5 * zoom, y - 3 * zoom..=y + 3 * zoom)
    }

    fn figure_depth(&self, camera: Camera) -> i32 {
        camera.sprite_zoom()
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
