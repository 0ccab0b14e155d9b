//! The level's intro and the notes that were read, which the pause menu opens again.

use woodlands_core::level::Prop;
use woodlands_game::client::View;
use woodlands_game::protocol::LogEntry;
use woodlands_output::render::Page;
use woodlands_output::render::canvas::Canvas;

use crate::ui::Context;
use crate::ui::input::UiEvent;
use crate::ui::screens::{Next, Screen};
use crate::ui::widgets::{Reader, ReaderRequest, heading, step_of};

pub struct NotesScreen {
    pages: Vec<Reader>,
    shown: usize,
}

impl NotesScreen {
    /// It opens at the latest. `None` if there is nothing to read.
    pub fn new(view: &View) -> Option<Self> {
        let notes = view.journal().log.iter().filter_map(|(entry, _)| match entry {
            LogEntry::Note(text) if text != Prop::BOOK_PAGE => Some(Page::note(text)),
            _ => None,
        });
        let pages: Vec<_> = Page::intro(view).into_iter().chain(notes).map(Reader::new).collect();
        Some(Self { shown: pages.len().checked_sub(1)?, pages })
    }
}

impl Screen for NotesScreen {
    fn input(&mut self, input: UiEvent, context: &mut Context) -> Next {
        let count = self.pages.len();
        if let Some((across, 0)) = input.held().and_then(|key| step_of(key, &context.keys)) {
            self.shown = (self.shown + count).saturating_add_signed(across as isize) % count;
        }
        match self.pages[self.shown].input(input, &context.keys) {
            ReaderRequest::Close => Next::BACK,
            _ => Next::Stay,
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &Context) {
        heading(canvas, &format!("Notes: {} of {}", self.shown + 1, self.pages.len()));
        let hints: &[_] = if self.pages.len() > 1 { &[("←→", "another note")] } else { &[] };
        self.pages[self.shown].draw_dialog(canvas, hints);
    }
}
