//! A line of text that is being edited. It holds the characters that the terminal delivered, never key names.

use ratatui::style::Style;
use ratatui::text::Span;
use woodlands_core::parse::printable;
use woodlands_party::profile::Key;

use super::event::UiEvent;

#[derive(Clone, Debug)]
pub struct TextInput {
    text: String,
    /// A byte offset into `text`.
    cursor: usize,
    max_chars: usize,
}

/// How editing ended.
#[derive(Debug, PartialEq, Eq)]
pub enum TextOutcome {
    Entered(String),
    Cancelled,
}

impl TextInput {
    pub fn new(max_chars: usize) -> Self {
        Self { text: String::new(), cursor: 0, max_chars }
    }

    /// With the cursor at the end.
    pub fn with_text(text: &str, max_chars: usize) -> Self {
        let text = printable(text);
        Self { cursor: text.len(), text, max_chars }
    }

    /// Only the Enter key enters the line. A pasted line break is text.
    pub fn input(&mut self, event: UiEvent) -> Option<TextOutcome> {
        if let Some(character) = event.text() {
            self.insert(character);
            return None;
        }
        let (before, after) = self.split_at_cursor();
        let previous = self.cursor - graphemes(before).last().map_or(0, String::len);
        let next = self.cursor + graphemes(after).first().map_or(0, String::len);
        match event.held()? {
            Key::Enter if !event.is_repeat() => return Some(TextOutcome::Entered(self.text.trim().to_owned())),
            Key::Esc if !event.is_repeat() => return Some(TextOutcome::Cancelled),
            Key::Backspace => {
                self.text.replace_range(previous..self.cursor, "");
                self.cursor = previous;
            }
            Key::Delete => self.text.replace_range(self.cursor..next, ""),
            Key::Left => self.cursor = previous,
            Key::Right => self.cursor = next,
            Key::Home => self.cursor = 0,
            Key::End => self.cursor = self.text.len(),
            Key::Tab => self.insert('\t'),
            _ => {}
        }
        None
    }

    /// Inserts a character at the cursor, if there is room. A run of line breaks and tabs becomes one space.
    pub fn insert(&mut self, character: char) {
        let is_break = character.is_control() && character.is_whitespace();
        let follows_word = self.text[..self.cursor].ends_with(|last| last != ' ');
        if self.is_full() || is_break && !follows_word {
            return;
        }
        let text = printable(&character.to_string());
        self.text.insert_str(self.cursor, &text);
        self.cursor += text.len();
    }

    pub fn is_full(&self) -> bool {
        self.text.chars().count() >= self.max_chars
    }

    pub fn split_at_cursor(&self) -> (&str, &str) {
        self.text.split_at(self.cursor)
    }
}

/// Splits text into what a reader sees as single characters, such as a letter with its accent.
pub fn graphemes(text: &str) -> Vec<String> {
    Span::raw(text).styled_graphemes(Style::new()).map(|grapheme| grapheme.symbol.to_owned()).collect()
}
