//! Frames to put a screen's content in.

use ratatui::layout::{Constraint, Margin, Rect};
use ratatui::text::{Line, Text};
use ratatui::widgets::{Block, BorderType, Paragraph, Wrap};

use crate::text::harmless;
use crate::ui::canvas::Canvas;
use crate::ui::theme::Colour;

/// Draws a box over the middle of the screen, and gives the room inside it.
pub fn dialog(canvas: &mut Canvas, title: &str, colour: Colour, (width, height): (u16, u16)) -> Rect {
    let area = canvas.area().centered(Constraint::Length(width + 6), Constraint::Length(height + 4));
    let title = Line::from(canvas.bold(format!(" {title} "), colour)).centered();
    let border = canvas.theme.ink(colour.towards(canvas.palette.panel, 55));
    canvas.fill(area, canvas.palette.panel);
    canvas.render(Block::bordered().border_type(BorderType::Rounded).border_style(border).title(title), area);
    area.inner(Margin::new(3, 2))
}

/// Draws the title of a screen of its own, and gives a column of room under it and over the footer.
pub fn page(canvas: &mut Canvas, title: &str) -> Rect {
    let screen = canvas.area();
    let bar = Rect { height: 1, ..screen };
    canvas.fill(bar, canvas.palette.panel);
    canvas.line(bar, 0, Line::from(canvas.bold(title, canvas.palette.lantern)).centered());
    screen.inner(Margin::new(2, 2)).centered_horizontally(Constraint::Max(100))
}

pub fn paragraphs<'a>(canvas: &mut Canvas, area: Rect, text: impl Into<Text<'a>>) {
    canvas.render(Paragraph::new(text).wrap(Wrap { trim: false }), area);
}

/// A warning across the top of whatever is showing.
pub fn toast(canvas: &mut Canvas, text: &str) {
    let (screen, text) = (canvas.area(), canvas.bold(harmless(text), canvas.palette.warning));
    let rows = (text.width() / usize::from(screen.width.max(40) - 12) + 1).min(3) as u16;
    let area = Rect { y: 1, height: rows, ..screen };
    canvas.fill(area, canvas.palette.panel);
    paragraphs(canvas, area.inner(Margin::new(1, 0)), text);
}
