//! The pages of the lamplighter's book that the player has found.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;
use woodlands_output::render::Page;
use woodlands_output::render::canvas::Canvas;
use woodlands_party::profile::{Book, Key};

use super::{Next, Screen};
use crate::ui::Context;
use crate::ui::input::UiEvent;
use crate::ui::widgets::{Menu, Row, page};

const LIST_WIDTH: u16 = 20;
const MAX_HEIGHT: u16 = 24;

pub struct BookScreen {
    /// Each row has its page's index.
    menu: Menu<usize>,
    count: String,
}

impl BookScreen {
    /// It opens at the page that was found last.
    pub fn new(context: &Context) -> Self {
        let read = context.story.pages_read();
        let rows = Book::get().pages.iter().enumerate().map(|(index, page)| {
            if index < read {
                Row::new(index, format!("{:>2} {}", index + 1, page.title))
            } else {
                Row::heading(format!("  {:>2} · · ·", index + 1))
            }
        });
        let mut menu = Menu::new(rows.collect());
        menu.select(|&index| index + 1 == read);
        Self { menu, count: context.story.book_count() }
    }
}

impl Screen for BookScreen {
    fn input(&mut self, input: UiEvent, context: &mut Context) -> Next {
        self.menu.input(input, &context.keys);
        if input.pressed() == Some(Key::Esc) { Next::BACK } else { Next::Stay }
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &Context) {
        let title = format!("The lamplighter's book: {}", self.count);
        let area = page(canvas, &title).centered_vertically(Constraint::Max(MAX_HEIGHT));
        let [list, room] =
            Layout::horizontal([Constraint::Length(LIST_WIDTH), Constraint::Fill(1)]).spacing(2).areas(area);
        self.menu.draw(canvas, list);
        match self.menu.selected() {
            Some(&index) => drop(Page::of_book(Some(index)).draw(canvas, room)),
            None => draw_empty(canvas, room),
        }
        canvas.footer(&[("↑↓", "turn the page"), ("esc", "back")]);
    }
}

fn draw_empty(canvas: &mut Canvas, room: Rect) {
    let rows = ["Every page has been torn out.", "Look in the old places, off the trail."];
    for (text, row) in rows.into_iter().zip((room.height / 2).saturating_sub(1)..) {
        canvas.line(room, row, Line::from(canvas.span(text, canvas.palette.quiet)).centered());
    }
}
