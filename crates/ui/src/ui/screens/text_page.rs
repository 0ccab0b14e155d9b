//! A page of text to read and dismiss, such as a file's errors.

use ratatui::text::Text;
use woodlands_core::parse::printable;
use woodlands_output::render::canvas::Canvas;
use woodlands_party::profile::Key;

use super::{Next, Screen};
use crate::ui::Context;
use crate::ui::input::UiEvent;
use crate::ui::widgets::{page, paragraphs};

pub struct TextPage {
    title: &'static str,
    lines: Vec<String>,
    scroll: usize,
    /// Describes the event that will close the page. If it is set, no key but Esc closes it.
    awaits: Option<&'static str>,
}

impl TextPage {
    pub fn new(title: &'static str, text: &str) -> Self {
        Self { title, lines: text.lines().map(printable).collect(), scroll: 0, awaits: None }
    }

    pub fn awaiting(self, what: &'static str) -> Self {
        Self { awaits: Some(what), ..self }
    }
}

impl Screen for TextPage {
    fn input(&mut self, input: UiEvent, _: &mut Context) -> Next {
        let by = match (input, input.held()) {
            (UiEvent::Wheel(by), _) => 3 * by as isize,
            (_, Some(Key::Up)) => -1,
            (_, Some(Key::Down)) => 1,
            (_, Some(Key::PageUp)) => -16,
            (_, Some(Key::PageDown)) => 16,
            _ if input.is_repeat() => 0,
            (_, Some(Key::Esc)) => return Next::BACK,
            (UiEvent::Click(_), _) | (_, Some(_)) if self.awaits.is_none() => return Next::BACK,
            _ => 0,
        };
        self.scroll = self.scroll.saturating_add_signed(by).min(self.lines.len().saturating_sub(8));
        Next::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &Context) {
        let area = page(canvas, self.title);
        let palette = canvas.palette;
        let line = |text: &String| match text.trim_start() {
            start if start.starts_with("error") => canvas.bold(text, palette.danger),
            start if start.starts_with("= help") => canvas.span(text, palette.good),
            _ => canvas.span(text, palette.text),
        };
        let text: Text = self.lines.iter().skip(self.scroll).take(area.height.into()).map(line).collect();
        paragraphs(canvas, area, text);
        let hints = [
            Some(("esc", "back")),
            (self.lines.len() > 12).then_some(("↑↓", "scroll")),
            self.awaits.map(|what| ("or", what)),
        ];
        canvas.footer(&hints.into_iter().flatten().collect::<Vec<_>>());
    }
}

/// Turns an error message into a sentence, with a capital letter and a full stop.
pub fn sentence(why: &str) -> String {
    let mut letters = why.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}
