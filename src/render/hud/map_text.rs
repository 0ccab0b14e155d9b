//! The text on and under the map: the message, a sign, the place name and the struggle prompt.

use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::Wrap;

use super::modifier_notices;
use crate::client::View;
use crate::grid::Direction;
use crate::level::KeyName;
use crate::profile::Control;
use crate::render::Camera;
use crate::render::bar;
use crate::render::canvas::Canvas;
use crate::render::wrapping::draw_wrapped;

pub struct Captions {
    camera: Camera,
    /// The row under the map.
    row: Rect,
    message: Option<Line<'static>>,
    sign: Option<(Line<'static>, Rect)>,
}

impl Captions {
    pub fn of(canvas: &Canvas, camera: Camera, view: &View, message: Option<Line<'static>>) -> Self {
        let map = camera.area;
        let row = Rect { x: map.x + 1, y: map.bottom(), width: map.width.saturating_sub(2), height: 1 };
        let bargain = modifier_notices::bargain(view);
        let sign = bargain.as_deref().or(view.hud().sign()).filter(|_| !view.is_dragged());
        let sign = sign.map(|text| lay_out_sign(canvas, Rect { y: row.y - u16::from(message.is_some()), ..row }, text));
        Self { camera, row, message, sign }
    }

    /// The highest row that the captions use.
    pub fn top(&self) -> u16 {
        self.sign.as_ref().map_or(self.row.y, |(_, area)| area.y)
    }

    pub fn draw(self, canvas: &mut Canvas, view: &View) {
        let row = self.row;
        let night = canvas.palette.night;
        let taken = self.message.as_ref().or(self.sign.as_ref().map(|(line, _)| line)).map_or(0, Line::width);
        if let Some(line) = self.message {
            canvas.fill(Rect { x: row.x - 1, width: (line.width() as u16).min(row.width) + 2, ..row }, night);
            canvas.line(row, 0, line);
        }
        if let Some((line, area)) = self.sign {
            canvas.fill(Rect { x: area.x - 1, width: area.width + 2, ..area }, night);
            draw_wrapped(canvas, area, line.into(), Wrap { trim: true });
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

/// A sign ends in the row given, and grows upwards if it must.
fn lay_out_sign(canvas: &Canvas, row: Rect, text: &str) -> (Line<'static>, Rect) {
    let line = canvas.with_keys(text, canvas.theme.ink(canvas.palette.text));
    let rows = if line.width() <= row.width.into() {
        1
    } else {
        (line.width() / usize::from(row.width.max(20) - 10) + 1).min(4) as u16
    };
    (line, Rect { y: (row.y + 1).saturating_sub(rows), height: rows, ..row })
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
