//! Draws the latest lines of chat in a box of their own.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::render::canvas::Canvas;
use crate::render::wrapping::wrap;

/// Draws as many of the last rows as fit. Each line is a speaker's name and their text, and the oldest comes first.
pub fn chat_log(canvas: &mut Canvas, area: Rect, lines: Vec<(Span<'static>, &str)>) {
    let style = canvas.theme.verbatim(canvas.theme.ink(canvas.palette.text));
    let mut rows = Vec::new();
    for (name, text) in lines {
        let line = Line::from(vec![name.clone(), Span::styled(": ", name.style), Span::styled(text, style)]);
        rows.extend(wrap(&line, area.width));
    }
    let hidden = rows.len().saturating_sub(area.height.into());
    for (row, y) in rows.into_iter().skip(hidden).zip(0..) {
        canvas.line(area, y, row);
    }
}
