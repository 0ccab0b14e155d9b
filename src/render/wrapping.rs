//! Wraps text between words, but never between a number and its unit.

use std::borrow::Cow;

use ratatui::layout::Rect;
use ratatui::text::Text;
use ratatui::widgets::{Paragraph, Wrap};

use super::canvas::Canvas;

/// A space at which no line breaks. It reaches the screen as a plain space.
pub const NO_BREAK: &str = "\u{a0}";
/// A longer word after a number is no unit. It may be an invite, which must keep a line to itself.
const MAX_UNIT_LENGTH: usize = 12;

/// The text with [`NO_BREAK`] inside each quantity, such as "8 %" or "12 oil".
pub fn join_quantities(text: &str) -> String {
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
