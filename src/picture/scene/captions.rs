//! The words on and under the map: the message, a sign, and the struggle.

use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Wrap};

use super::message;
use crate::client::View;
use crate::grid::Direction;
use crate::level::KeyName;
use crate::picture::Camera;
use crate::picture::bar;
use crate::picture::canvas::Canvas;
use crate::profile::Control;

pub fn draw(canvas: &mut Canvas, camera: Camera, view: &View) {
    let (map, message) = (camera.area, message::of(view, canvas.palette));
    let row = Rect { x: map.x + 1, y: map.bottom(), width: map.width.saturating_sub(2), height: 1 };
    if let Some((text, colour)) = &message {
        let line = canvas.with_keys(text, canvas.theme.bold(*colour));
        canvas.fill(Rect { x: map.x, width: (line.width() as u16).min(row.width) + 2, ..row }, canvas.palette.night);
        canvas.line(row, 0, line);
    }
    if view.is_dragged() {
        draw_struggle(canvas, camera, view);
    } else if let Some(sign) = view.sign() {
        draw_sign(canvas, Rect { y: row.y - u16::from(message.is_some()), ..row }, sign);
    }
}

/// A sign ends in the row given, and grows upwards if it must.
fn draw_sign(canvas: &mut Canvas, row: Rect, text: &str) {
    let line = canvas.with_keys(text, canvas.theme.ink(canvas.palette.text));
    let rows = if line.width() <= row.width.into() {
        1
    } else {
        (line.width() / usize::from(row.width.max(20) - 10) + 1).min(4) as u16
    };
    let area = Rect { y: (row.y + 1).saturating_sub(rows), height: rows, ..row };
    canvas.fill(Rect { x: area.x - 1, width: area.width + 2, ..area }, canvas.palette.night);
    canvas.render(Paragraph::new(line).wrap(Wrap { trim: true }), area);
}

/// The bar goes near the player, where the eyes already are.
fn draw_struggle(canvas: &mut Canvas, camera: Camera, view: &View) {
    let (map, progress, palette) = (camera.area, view.drag().progress, canvas.palette);
    let colour = [palette.danger, palette.warning, palette.good][usize::from(progress.percent().min(99)) * 3 / 100];
    let [left, right] = [Direction::W, Direction::E].map(|way| canvas.keys.label(Control::Look(way)));
    let keys = format!("{} or {left} {right}", canvas.keys.named(KeyName::Struggle));
    let caption = Line::from(vec![
        canvas.bold("Struggle! ", colour),
        canvas.bold(keys, palette.key),
        canvas.span(" in turn", palette.text),
    ]);
    let (width, (x, y)) = (caption.width() as u16 + 4, camera.cell(view.at()));
    let gap = (camera.scale + 1).max(3);
    let top = if y + gap + 2 < map.bottom().into() { y + gap } else { y - gap - 1 };
    let area = Rect::new((x - i32::from(width / 2)).max(0) as u16, top.max(0) as u16, width, 2).clamp(map);
    canvas.fill(area, palette.panel);
    canvas.line(area, 0, caption.centered());
    canvas.line(area, 1, Line::from(bar(canvas, progress, usize::from(width) - 2, colour).to_vec()).centered());
}
