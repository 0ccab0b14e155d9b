//! The text on and under the map: the message, signs and narration, the place name and the struggle prompt.

use ratatui::layout::Rect;
use ratatui::text::Line;
use woodlands_core::grid::Direction;
use woodlands_core::level::KeyName;
use woodlands_game::client::View;
use woodlands_party::profile::Control;

use super::modifier_notices;
use crate::render::Camera;
use crate::render::bar;
use crate::render::canvas::Canvas;
use crate::render::wrapping::wrap;

/// The most rows for the message, which may have an author's words about an item.
const MAX_MESSAGE_ROWS: usize = 3;

pub struct Captions {
    camera: Camera,
    /// The row under the map.
    row: Rect,
    /// From the top down. The last is in `row`, and is the message if there is one.
    rows: Vec<Line<'static>>,
    /// How many of them are signs and narration.
    prose_rows: usize,
}

impl Captions {
    pub fn of(canvas: &Canvas, camera: Camera, view: &View, message: Option<&Line<'static>>) -> Self {
        let map = camera.area;
        let row = Rect { x: map.x + 1, y: map.bottom(), width: map.width.saturating_sub(2), height: 1 };
        let bargain = modifier_notices::bargain(view).filter(|_| !view.is_dragged());
        let style = canvas.theme.ink(canvas.palette.text);
        let texts = bargain.as_deref().into_iter().chain(view.lines_to_read());
        let rows = texts.flat_map(|text| wrap(&canvas.with_keys(text, style), row.width));
        let mut rows: Vec<_> = rows.take(usize::from(map.height / 2).max(1)).collect();
        let prose_rows = rows.len();
        rows.extend(message.into_iter().flat_map(|line| wrap(line, row.width)).take(MAX_MESSAGE_ROWS));
        Self { camera, row, rows, prose_rows }
    }

    /// The highest row that the captions use.
    pub fn top(&self) -> u16 {
        (self.row.y + 1).saturating_sub(self.rows.len().max(1) as u16)
    }

    pub fn draw(self, canvas: &mut Canvas, view: &View) {
        let row = self.row;
        let top = self.top();
        let taken = self.rows.last().map_or(0, Line::width);
        for ((index, line), y) in self.rows.into_iter().enumerate().zip(top..=row.y) {
            let width = if index < self.prose_rows { row.width } else { line.width() as u16 };
            canvas.fill(Rect { x: row.x - 1, y, width: width + 2, ..row }, canvas.palette.night);
            canvas.line(Rect { y, ..row }, 0, line);
        }
        if let Some(place) = view.hud().place_name() {
            draw_place(canvas, row, place, taken);
        }
        if view.is_dragged() {
            draw_struggle(canvas, self.camera, view);
        }
    }
}

/// The name of the place goes under the map, where it covers no tell, and only if the other text leaves room.
fn draw_place(canvas: &mut Canvas, row: Rect, name: &str, taken: usize) {
    let name = if taken > 0 { format!("  {name}") } else { format!(" ── {name} ── ") };
    let name = canvas.bold(name, canvas.palette.bark);
    let Some(spare) = usize::from(row.width).checked_sub(name.width()).filter(|&spare| spare >= taken) else { return };
    let area = Rect { x: row.x + if taken > 0 { spare } else { spare / 2 } as u16, width: name.width() as u16, ..row };
    canvas.fill(area, canvas.palette.night);
    canvas.line(area, 0, name);
}

/// The bar goes near the player, where the user is already looking.
fn draw_struggle(canvas: &mut Canvas, camera: Camera, view: &View) {
    let map = camera.area;
    let progress = view.drag().progress;
    let palette = canvas.palette;
    let colour = [palette.danger, palette.warning, palette.good][usize::from(progress.percent().min(99)) * 3 / 100];
    let [left, right] = [Direction::W, Direction::E].map(|way| canvas.keys.label(Control::Look(way)));
    let keys = format!("{} or {left} {right}", canvas.keys.named(KeyName::Struggle));
    let caption = Line::from(vec![
        canvas.bold("Struggle! ", colour),
        canvas.bold(keys, palette.key),
        canvas.span(" in turn", palette.text),
    ]);
    let width = caption.width() as u16 + 4;
    let (x, y) = camera.cell(view.at());
    let gap = (camera.scale + 1).max(3);
    let top = if y + gap + 2 < map.bottom().into() { y + gap } else { y - gap - 1 };
    let area = Rect::new((x - i32::from(width / 2)).max(0) as u16, top.max(0) as u16, width, 2).clamp(map);
    canvas.fill(area, palette.panel);
    canvas.line(area, 0, caption.centered());
    canvas.line(area, 1, Line::from(bar(canvas, progress, usize::from(width) - 2, colour).to_vec()).centered());
}
