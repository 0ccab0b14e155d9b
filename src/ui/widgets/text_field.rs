//! A line of text being typed.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthChar;

use crate::parse::printable;
use crate::profile::Key;
use crate::render::canvas::Canvas;
use crate::ui::input::{KeyPhase, UiEvent};

#[derive(Clone, Debug)]
pub struct TextField {
    prompt: &'static str,
    text: String,
    max_chars: usize,
}

/// How typing ended.
#[derive(Debug, PartialEq, Eq)]
pub enum FieldOutcome {
    Entered(String),
    Cancelled,
}

impl TextField {
    pub fn new(prompt: &'static str, text: &str, longest: usize) -> Self {
        Self { prompt, text: text.to_owned(), max_chars: longest }
    }

    pub fn input(&mut self, input: UiEvent) -> Option<FieldOutcome> {
        let UiEvent::Key(stroke) = input else { return None };
        match (stroke.key, stroke.phase) {
            (_, KeyPhase::Release) => {}
            (Key::Enter, KeyPhase::Press) => return Some(FieldOutcome::Entered(printable(self.text.trim()))),
            (Key::Esc, KeyPhase::Press) => return Some(FieldOutcome::Cancelled),
            (Key::Backspace, _) => drop(self.text.pop()),
            (Key::Char(typed), _) if self.text.chars().count() < self.max_chars => {
                let capital = typed.to_uppercase().next().filter(|_| stroke.shift);
                self.text.push(capital.unwrap_or(typed));
            }
            _ => {}
        }
        None
    }

    /// In the first row of `area`, with as much of its end as fits.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let palette = canvas.palette;
        let mut room = usize::from(area.width).saturating_sub(self.prompt.len() + 3);
        let fits = |typed: &char| room.checked_sub(typed.width().unwrap_or(1)).map(|left| room = left).is_some();
        let end: Vec<char> = self.text.chars().rev().take_while(fits).collect();
        let spans = [
            canvas.bold(format!(" {} ", self.prompt), palette.lantern),
            canvas.span(printable(&end.iter().rev().collect::<String>()), palette.text),
            Span::styled(" ", canvas.theme.banner(palette.lantern)),
        ];
        canvas.fill(Rect { height: area.height.min(1), ..area }, palette.panel);
        canvas.line(area, 0, Line::from_iter(spans));
    }

    /// In the place of the footer.
    pub fn draw_at_foot(&self, canvas: &mut Canvas) {
        let screen = canvas.area();
        self.draw(canvas, Rect { y: screen.bottom().saturating_sub(1), height: 1, ..screen });
    }
}
