//! Draws the latest lines of chat in a box of their own.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use crate::render::canvas::Canvas;
use crate::ui::input::graphemes;

/// Draws as many of the last rows as fit. Each line is a speaker's name and their text, and the oldest comes first.
pub fn chat_log(canvas: &mut Canvas, area: Rect, lines: Vec<(Span<'static>, &str)>) {
    let style = canvas.theme.verbatim(canvas.theme.ink(canvas.palette.text));
    let width = usize::from(area.width);
    let mut rows = Vec::new();
    for (name, text) in lines {
        let mut row = Line::from(vec![name.clone(), Span::styled(": ", name.style)]);
        for word in text.split_inclusive(' ') {
            // A very long word, such as a whole sentence of Japanese, may break anywhere.
            let pieces = if word.width() > width / 2 { graphemes(word) } else { vec![word.to_owned()] };
            for piece in pieces {
                if row.width() + piece.trim_end().width() > width {
                    rows.push(std::mem::take(&mut row));
                }
                row.push_span(Span::styled(piece, style));
            }
        }
        rows.push(row);
    }
    let hidden = rows.len().saturating_sub(area.height.into());
    for (row, y) in rows.into_iter().skip(hidden).zip(0..) {
        canvas.line(area, y, row);
    }
}
