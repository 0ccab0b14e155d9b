//! Draws a scene in glyphs, layer by layer, and says which cells its figures cover.

use std::time::Duration;

use ratatui::layout::Rect;

use super::{effects, figures, ground, menu_art, objects, props, rivals, route_map, tells, weather};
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

pub struct GlyphOutput;

impl Renderer for GlyphOutput {
    fn features(&self) -> Features {
        Features {
            fills_screen: false,
            draws_marks: false,
            shakes_for_sweeps: false,
            frame_time: Duration::from_micros(16_667),
            frame_cost: FrameCost::Cheap,
            lobby_rows: None,
        }
    }

    fn camera(&self, area: Rect, framing: Framing) -> Camera {
        Camera::for_glyphs(area, framing)
    }

    fn draw(&self, map: &mut MapCanvas) {
        ground::draw(map);
        weather::draw(map);
        rivals::draw(map);
        props::draw(map);
        tells::draw(map);
        objects::draw_shrines(map);
        objects::draw_throw(map);
        effects::draw(map);
        objects::draw_small_objects(map);
        figures::draw(map);
    }

    fn creature_cells(&self, camera: Camera, creature: &CreatureFigure) -> Vec<Cells> {
        let (x, y) = camera.cell(creature.pose.at);
        let offsets = creature.parts(figures::medium(camera)).map(|part| part.offset);
        offsets.map(|(across, down)| (x + across..=x + across, y + down..=y + down)).collect()
    }

    /// The `@` with its brackets, and the arrow of the gaze.
    fn player_cells(&self, camera: Camera, player: &PlayerFigure) -> Vec<Cells> {
        let (x, y) = camera.cell(player.at);
        let (across, down) = player.gaze.offset();
        vec![(x - 1..=x + 1, y..=y), (x + across..=x + across, y + down..=y + down)]
    }

    fn mark_cells(&self, camera: Camera, at: Point) -> Cells {
        let (x, y) = camera.cell(at);
        let reach = 2 + camera.zoom;
        (x - reach..=x + reach, y..=y)
    }

    fn figure_depth(&self, _: Camera) -> i32 {
        0
    }

    fn draw_route_map(&self, canvas: &mut Canvas, layout: &RouteLayout, looks: &[Look]) {
        route_map::draw(canvas, layout, looks);
    }

    fn draw_portrait(&self, canvas: &mut Canvas, area: Rect, kind: EnemyKind) {
        figures::draw_portrait(canvas, area, kind);
    }

    fn draw_campfire(&self, canvas: &mut Canvas, area: Rect, saved: u32) {
        menu_art::campfire(canvas, area, saved);
    }

    fn draw_title_figures(&self, canvas: &mut Canvas, saved: u32) {
        menu_art::title_figures(canvas, saved);
    }

    fn draw_escaped(&self, canvas: &mut Canvas, area: Rect, saved: u32, party: &[Colour]) {
        menu_art::escaped(canvas, area, saved, party);
    }

    fn legend(&self) -> Legend {
        Legend { log: "(O", bush: "%%", campfire: "▲▲" }
    }
}
