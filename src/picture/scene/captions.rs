//! The words on and under the map: the message, a sign, and the struggle.

use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Wrap};

use super::{Camera, Scene, message};
use crate::client::View;
use crate::grid::Direction;
use crate::level::KeyName;
use crate::picture::bar;
use crate::picture::canvas::Canvas;
use crate::profile::Control;

pub fn draw(canvas: &mut Canvas, map: Rect, scene: &Scene) {
    let (view, message) = (&scene.view, message::of(&scene.view, canvas.palette));
    let row = Rect { x: map.x + 1, y: map.bottom(), width: map.width.saturating_sub(2), height: 1 };
    if let Some((text, colour)) = &message {
        canvas.line(row, 0, canvas.with_keys(text, canvas.theme.bold(*colour)));
    }
    if view.is_dragged() {
        draw_struggle(canvas, map, view);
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
fn draw_struggle(canvas: &mut Canvas, map: Rect, view: &View) {
    let (progress, palette) = (view.drag().progress, canvas.palette);
    let colour = [palette.danger, palette.warning, palette.good][usize::from(progress.percent().min(99)) * 3 / 100];
    let [left, right] = [Direction::W, Direction::E].map(|way| canvas.keys.label(Control::Look(way)));
    let keys = format!("{} or {left} {right}", canvas.keys.named(KeyName::Struggle));
    let caption = Line::from(vec![
        canvas.bold("Struggle! ", colour),
        canvas.bold(keys, palette.key),
        canvas.span(" in turn", palette.text),
    ]);
    let (width, (x, y)) = (caption.width() as u16 + 4, Camera::new(map, view).cell(view.at()));
    let top = if y + 5 < map.bottom().into() { y + 3 } else { y - 4 };
    let area = Rect::new((x - i32::from(width / 2)).max(0) as u16, top.max(0) as u16, width, 2).clamp(map);
    canvas.fill(area, palette.panel);
    canvas.line(area, 0, caption.centered());
    canvas.line(area, 1, Line::from(bar(canvas, progress, usize::from(width) - 2, colour).to_vec()).centered());
}
