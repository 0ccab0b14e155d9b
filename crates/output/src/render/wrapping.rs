//! Wraps text between words, but never between a number and its unit.

use std::borrow::Cow;

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Paragraph, Wrap};
use unicode_width::UnicodeWidthStr;

use super::canvas::Canvas;

/// A space at which no line breaks. It reaches the screen as a plain space.
pub const NO_BREAK: &str = "\u{a0}";
/// A longer word after a number is no unit. It may be an invite, which must keep a line to itself.
const MAX_UNIT_LENGTH: usize = 12;

/// The text with [`NO_BREAK`] inside each quantity, such as "8 %" or "12 oil".
fn join_quantities(text: &str) -> String {
    let is_number = |word: &str| word.ends_with(|it: char| it.is_ascii_digit()) && !word.contains(char::is_alphabetic);
    let is_unit =
        |word: &str| word.len() <= MAX_UNIT_LENGTH && word.starts_with(|it: char| it.is_alphabetic() || it == '%');
    let mut joined = String::with_capacity(text.len());
    let mut words = text.split(' ').peekable();
    while let Some(word) = words.next() {
        joined.push_str(word);
        if let Some(&next) = words.peek() {
            joined.push_str(if is_number(word) && is_unit(next) { NO_BREAK } else { " " });
        }
    }
    joined
}

pub fn draw_wrapped(canvas: &mut Canvas, area: Rect, mut text: Text, wrap: Wrap) {
    for span in text.lines.iter_mut().flat_map(|line| &mut line.spans) {
        span.content = Cow::Owned(join_quantities(&span.content));
    }
    canvas.render(Paragraph::new(text).wrap(wrap), area);
    for position in area.intersection(canvas.area()).positions() {
        let cell = &mut canvas.buffer[position];
        if cell.symbol() == NO_BREAK {
            cell.set_char(' ');
        }
    }
}

/// Breaks a line into at least one row. A word that is longer than a row, such as a sentence of Japanese, breaks anywhere.
pub fn wrap(line: &Line, width: u16) -> Vec<Line<'static>> {
    let width = usize::from(width.max(2));
    let spans: Vec<_> = line.iter().map(|span| Span::styled(join_quantities(&span.content), span.style)).collect();
    let letters: Vec<_> = spans.iter().flat_map(|span| span.styled_graphemes(Style::new())).collect();
    let mut rows = Vec::new();
    let mut row = Line::default();
    let mut used = 0;
    for word in letters.split_inclusive(|letter| letter.symbol == " ") {
        let length: usize = word.iter().filter(|it| it.symbol != " ").map(|it| it.symbol.width()).sum();
        let mut needed = if length <= width { length } else { 0 };
        for letter in word {
            if used + letter.symbol.width().max(std::mem::take(&mut needed)) > width {
                if letter.symbol == " " {
                    continue;
                }
                rows.push(std::mem::take(&mut row));
                used = 0;
            }
            used += letter.symbol.width();
            let symbol = if letter.symbol == NO_BREAK { " " } else { letter.symbol };
            match row.spans.last_mut() {
                Some(span) if span.style == letter.style => span.content.to_mut().push_str(symbol),
                _ => row.push_span(Span::styled(symbol.to_owned(), letter.style)),
            }
        }
    }
    rows.push(row);
    rows
}
