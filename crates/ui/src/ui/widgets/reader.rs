//! A page that is open: how far it is read, which answer is selected, and the keys for both.

use ratatui::layout::{Constraint, Margin, Position, Rect};
use woodlands_output::render::canvas::Canvas;
use woodlands_output::render::{Page, PageLayout, Scroll};
use woodlands_party::profile::{Bindings, Control, Key};

use super::scrolling::{closes_page, rows_scrolled};
use super::selection::{numbered, step_of};
use crate::ui::input::UiEvent;

/// A line of prose is easiest to read at about 56 columns.
const DIALOG_WIDTH: u16 = 64;

pub enum ReaderRequest {
    Nothing,
    Close,
    Answer(usize),
}

pub struct Reader {
    pub page: Page,
    layout: PageLayout,
}

impl Reader {
    pub fn new(page: Page) -> Self {
        Self { page, layout: PageLayout::default() }
    }

    /// For a page that has every key to itself.
    pub fn input(&mut self, input: UiEvent, keys: &Bindings) -> ReaderRequest {
        if !self.page.answers.is_empty() {
            return self.choose(input, keys).map_or(ReaderRequest::Nothing, ReaderRequest::Answer);
        }
        let key = input.pressed();
        let goes_on = matches!(input, UiEvent::Click(_))
            || key.is_some_and(|key| {
                matches!(key, Key::Enter | Key::Char(' ')) || keys.control(key) == Some(Control::Interact)
            });
        let closes = match rows_scrolled(input, keys, self.layout.shown) {
            Some(rows) => {
                self.scroll(rows);
                false
            }
            None if goes_on => !self.turn(),
            None => closes_page(input, keys),
        };
        if closes { ReaderRequest::Close } else { ReaderRequest::Nothing }
    }

    /// Space chooses nothing, because the player may still be jumping.
    fn choose(&mut self, input: UiEvent, keys: &Bindings) -> Option<usize> {
        let count = self.page.answers.len();
        let step = input.held().and_then(|key| step_of(key, keys)).map_or(0, |(_, down)| down as isize);
        match (input, input.pressed()) {
            (UiEvent::MouseMove(at), _) => self.page.selected = self.answer_at(at).or(self.page.selected),
            (UiEvent::Click(at), _) => return self.answer_at(at),
            (_, Some(Key::Enter)) => return self.page.selected,
            _ if step != 0 => {
                self.page.selected =
                    Some((self.page.selected.unwrap_or(0) + count).saturating_add_signed(step) % count);
            }
            (_, key) => {
                self.scroll(rows_scrolled(input, keys, self.layout.shown).unwrap_or(0));
                return numbered(key?, keys).filter(|&answer| answer < count);
            }
        }
        None
    }

    pub fn answer_at(&self, at: Position) -> Option<usize> {
        self.layout.answers.iter().position(|area| area.contains(at))
    }

    pub fn has_more(&self) -> bool {
        self.layout.below > 0
    }

    pub fn scroll(&mut self, rows: isize) {
        let hidden = self.layout.above + self.layout.below;
        self.layout.above = self.layout.above.saturating_add_signed(rows).min(hidden);
        self.layout.below = hidden - self.layout.above;
        self.page.scroll = Scroll::Rows(self.layout.above);
    }

    /// Shows the next rows. False if there are none.
    pub fn turn(&mut self) -> bool {
        let has_more = self.has_more();
        self.scroll(self.layout.shown.saturating_sub(1).max(1) as isize);
        has_more
    }

    pub fn draw(&mut self, canvas: &mut Canvas, room: Rect) {
        self.layout = self.page.draw(canvas, room);
    }

    /// Draws it in the middle of the screen, with its keys and then `more_hints` in the footer.
    pub fn draw_dialog(&mut self, canvas: &mut Canvas, more_hints: &[(&str, &str)]) {
        let room = canvas.area().inner(Margin::new(0, 1)).centered_horizontally(Constraint::Max(DIALOG_WIDTH));
        self.draw(canvas, room);
        let scrolls = self.layout.above + self.layout.below > 0;
        let hints = if self.page.answers.is_empty() {
            let enter = if self.has_more() { "read on" } else { "close" };
            [Some(("enter", enter)), scrolls.then_some(("↑↓", "scroll")), scrolls.then_some(("esc", "close"))]
        } else {
            [Some(("↑↓", "choose")), Some(("enter", "answer")), scrolls.then_some(("pageup pagedown", "scroll"))]
        };
        canvas.footer(&hints.iter().flatten().chain(more_hints).copied().collect::<Vec<_>>());
    }
}
