//! Draws a scene in glyphs, layer by layer, and says which cells its figures cover.

use std::time::Duration;

use ratatui::layout::Rect;
use woodlands_core::common::EnemyKind;
use woodlands_core::grid::Point;

use super::forest_backdrop::forest_backdrop;
use super::{
    close_up, escape_picture, figures, ground, insets, lantern_preview, menu_art, objects, props, rivals, route_map,
    screen_effects, tells, weather,
};
use crate::render::camera::Camera;
use crate::render::canvas::Canvas;
use crate::render::map_canvas::MapCanvas;
use crate::render::menu_pictures::{Escape, Fireside, LanternPreview, TitleLayout};
use crate::render::renderer::{Cells, Features, FrameCost, Renderer};
use crate::render::route_map::layout::{Grove, RouteLayout};
use crate::render::scene::{CloseUp, CreatureFigure, Framing, PlayerFigure};

/// How many columns of the forest lie behind each side of a page.
const PAGE_OVERLAP: u16 = 20;

pub struct GlyphOutput;

impl Renderer for GlyphOutput {
    fn features(&self) -> Features {
        Features {
            fills_screen: false,
            draws_marks: false,
            draws_icons: false,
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
        insets::draw(map);
        rivals::draw(map);
        props::draw(map);
        tells::draw(map);
        objects::draw_shrines(map);
        objects::draw_throw(map);
        screen_effects::draw(map);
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

    fn draw_route_map(&self, canvas: &mut Canvas, layout: &RouteLayout, groves: &[Grove]) {
        route_map::draw(canvas, layout, groves);
    }

    fn draw_portrait(&self, canvas: &mut Canvas, area: Rect, kind: EnemyKind) {
        figures::draw_portrait(canvas, area, kind);
    }

    fn draw_campfire(&self, canvas: &mut Canvas, area: Rect, fireside: Fireside) {
        menu_art::campfire(canvas, area, fireside);
    }

    fn draw_title(&self, canvas: &mut Canvas, saved: u32, has_knelt: bool) -> TitleLayout {
        menu_art::title(canvas, saved, has_knelt)
    }

    fn draw_page_backdrop(&self, canvas: &mut Canvas, column: Rect) {
        forest_backdrop(canvas, (column.width / 2).saturating_sub(PAGE_OVERLAP));
    }

    fn draw_escaped(&self, canvas: &mut Canvas, area: Rect, escape: Escape) {
        escape_picture::draw(canvas, area, escape);
    }

    fn draw_lantern(&self, canvas: &mut Canvas, area: Rect, preview: LanternPreview) {
        lantern_preview::draw(canvas, area, preview);
    }

    fn draw_close_up(&self, canvas: &mut Canvas, area: Rect, close_up: CloseUp, seconds: f32) {
        close_up::draw(canvas, area, close_up, seconds);
    }
}
