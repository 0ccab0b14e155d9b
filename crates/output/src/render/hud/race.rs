//! The text of a race: how the player stands against each ghost, and the ghosts' names on the map.

use ratatui::text::{Line, Span};
use woodlands_core::grid::{Studs, Ticks};
use woodlands_core::parse::printable;
use woodlands_game::client::{Split, View};
use woodlands_game::protocol::{Outcome, Rival};

use super::party::{Overlay, place_label};
use crate::render::canvas::Canvas;
use crate::render::map_canvas::MapCanvas;
use crate::render::renderer::{Cells, Renderer};

/// A ghost's name is left out while it is this near the player, where it would only be in the way.
const UNNAMED_WITHIN: Studs = Studs::whole(4);

/// How the player stands against each rival, on as few lines of this width as hold them whole.
pub fn standings(canvas: &Canvas, view: &View, width: usize) -> Vec<Line<'static>> {
    let gap = Span::raw("   ");
    let mut lines: Vec<Line> = Vec::new();
    for standing in view.rivals().iter().map(|rival| standing(canvas, view, rival)) {
        match lines.last_mut().filter(|line| line.width() + gap.width() + standing.width() <= width) {
            Some(line) => line.extend([gap.clone(), standing]),
            None => lines.push(standing.into()),
        }
    }
    lines
}

fn standing(canvas: &Canvas, view: &View, rival: &Rival) -> Span<'static> {
    let palette = canvas.palette;
    let seconds = |ticks: Ticks| format!("{:.1} s", ticks.duration().as_secs_f64());
    let name = printable(&rival.name);
    let (text, colour) = match view.split_against(rival) {
        Split::None => (format!("racing {name}"), palette.quiet),
        Split::Ahead(Ticks(0)) => (format!("level with {name}"), palette.text),
        Split::Ahead(lead) => (format!("{} ahead of {name}", seconds(lead)), palette.good),
        Split::Behind(gap) => (format!("{} behind {name}", seconds(gap)), palette.warning),
        Split::Further => (format!("further than {name}"), palette.good),
        Split::Outlasted => (format!("outlasted {name}"), palette.good),
        Split::LeftBehind if rival.outcome == Some(Outcome::Escaped) => (format!("{name} got out"), palette.warning),
        Split::LeftBehind => (format!("{name} lasted longer"), palette.warning),
    };
    canvas.span(text, colour)
}

pub fn draw(map: &mut MapCanvas, renderer: &dyn Renderer, view: &View, marker_cells: Vec<Cells>) {
    let mut overlay = Overlay::new(map, renderer);
    for cells in marker_cells {
        overlay.take(cells);
    }
    let area = map.camera.area;
    for (rival, y) in view.rivals().iter().zip(i32::from(area.y)..) {
        let line = Line::from(vec![" ".into(), standing(map.canvas, view, rival), " ".into()]);
        overlay.write(map, (area.x.into(), y), line, map.canvas.palette.panel);
    }
    let scene = map.scene;
    for rival in &scene.rivals {
        let (_, is_off_map) = map.camera.pinned(rival.at, 0);
        if !is_off_map && !rival.at.is_within(UNNAMED_WITHIN, scene.viewpoint) {
            let name = Line::from(map.canvas.span(printable(rival.name), map.canvas.palette.quiet));
            place_label(map, &mut overlay, renderer, rival.at, name);
        }
    }
}
