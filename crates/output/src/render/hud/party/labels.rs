//! Name labels on the map, arrows to friends who are off it, and labels for marks.

use ratatui::text::{Line, Span};
use woodlands_core::grid::Point;
use woodlands_game::client::View;

use super::text_placement::Overlay;
use crate::render::arrows::arrow_between;
use crate::render::bar;
use crate::render::map_canvas::MapCanvas;
use crate::render::player_name::player_name;
use crate::render::renderer::Renderer;
use crate::render::scene::{Label, LabelDetail, Mark};

const LONGEST_NAME: usize = 9;
const PROGRESS_WIDTH: usize = 6;

/// Draws the most urgent labels first, so that they get the best places.
pub fn draw(map: &mut MapCanvas, overlay: &mut Overlay, renderer: &dyn Renderer, view: &View) {
    let scene = map.scene;
    for mark in &scene.marks {
        draw_mark(map, overlay, renderer, view, mark);
    }
    for label in &scene.labels {
        let line = text_of(map, view, label);
        place(map, overlay, renderer, label.at, line);
    }
}

fn text_of(map: &MapCanvas, view: &View, label: &Label) -> Line<'static> {
    let canvas = &*map.canvas;
    let palette = canvas.palette;
    let (_, is_off_map) = map.camera.pinned(label.at, 0);
    let detail = match label.detail {
        LabelDetail::Progress(done) => bar(canvas, done, PROGRESS_WIDTH, palette.good).to_vec(),
        LabelDetail::Countdown(seconds) => {
            vec![canvas.bold(format!("{seconds}s"), if seconds <= 10 { palette.danger } else { palette.warning })]
        }
        LabelDetail::Health(health) if is_off_map => vec![canvas.span(health.to_string(), palette.text)],
        LabelDetail::Health(_) => Vec::new(),
    };
    let mut line = Line::default();
    if let Some(friend) = label.friend {
        line.push_span(player_name(canvas, view, friend, LONGEST_NAME));
        if !detail.is_empty() {
            line.push_span(" ");
        }
    }
    line.extend(detail);
    line
}

fn draw_mark(map: &mut MapCanvas, overlay: &mut Overlay, renderer: &dyn Renderer, view: &View, mark: &Mark) {
    let style = map.canvas.theme.banner(mark.colour);
    let (columns, rows) = renderer.mark_cells(map.camera, mark.at);
    if !renderer.features().draws_marks {
        for (x, bracket) in [(*columns.start(), "»"), (*columns.end(), "«")] {
            overlay.write(map, (x, *rows.start()), Span::styled(bracket, style).into(), mark.colour);
        }
    }
    overlay.take((columns, rows));
    let name = player_name(map.canvas, view, mark.by, LONGEST_NAME);
    let text = format!(" {name}: {} ", mark.creature.unwrap_or("here"));
    place(map, overlay, renderer, mark.at, Span::styled(text, map.canvas.theme.verbatim(style)).into());
}

/// Writes over a figure or under it, as near as there is room for all of it. For one off the map, it writes at the
/// edge, with an arrow.
pub fn place(map: &mut MapCanvas, overlay: &mut Overlay, renderer: &dyn Renderer, at: Point, mut line: Line<'static>) {
    let camera = map.camera;
    let canvas = &*map.canvas;
    let ((x, y), is_off_map) = camera.pinned(at, 0);
    if is_off_map {
        let way = arrow_between(map.scene.viewpoint, at);
        let is_west = at.x < map.scene.viewpoint.x;
        let way = canvas.bold(if is_west { format!("{way} ") } else { format!(" {way}") }, canvas.palette.text);
        line.spans.insert(if is_west { 0 } else { line.spans.len() }, way);
    }
    let depth = renderer.figure_depth(camera);
    let (above, below) = if is_off_map { (y, y + 1) } else { (y - 2 * depth - 1, y + depth + 1) };
    let width = line.width();
    let half = width as i32 / 2;
    let last = i32::from(camera.area.right()) - width as i32;
    let left = |aside: i32| (x - half + aside).min(last).max(camera.area.x.into());
    let rows = (0..if is_off_map { 8 } else { 6 + 2 * depth }).flat_map(|further| [above - further, below + further]);
    let mut places = rows.flat_map(|row| [0, -half / 2, half / 2, -half, half].map(|aside| (left(aside), row)));
    if let Some((x, y)) = places.find(|&place| overlay.has_room(place, width)) {
        overlay.write(map, (x, y), line, map.canvas.palette.night);
        // Two that touched would read as one.
        overlay.take((x - 1..=x + width as i32, y..=y));
    }
}
