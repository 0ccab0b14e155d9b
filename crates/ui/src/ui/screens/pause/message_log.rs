//! The log of every message, which the pause menu opens.

use ratatui::text::Line;
use woodlands_game::client::Client;
use woodlands_output::render::canvas::Canvas;
use woodlands_output::render::logged_messages;
use woodlands_output::render::wrapping::wrap;

use crate::ui::Context;
use crate::ui::input::UiEvent;
use crate::ui::screens::{Next, Screen};
use crate::ui::widgets::{closes_page, page, rows_scrolled, scroll_bar};

/// The columns for the time of a message.
const TIME_WIDTH: u16 = 9;

pub struct MessageLogScreen {
    client: Client,
    /// The wrapped log, and the width that it was wrapped for.
    rows: Vec<Line<'static>>,
    width: u16,
    /// How many rows are below the screen, and how many fitted when it was last drawn.
    below: usize,
    shown: usize,
}

impl MessageLogScreen {
    /// It opens at the newest message.
    pub fn new(client: Client) -> Self {
        Self { client, rows: Vec::new(), width: 0, below: 0, shown: 0 }
    }

    fn lay_out(&mut self, canvas: &Canvas, width: u16) {
        self.width = width;
        self.rows.clear();
        for (at, message) in logged_messages(&self.client.view(), canvas) {
            let mut time = at.to_string();
            for row in wrap(&message, width.saturating_sub(TIME_WIDTH)) {
                let margin = format!("{:>1$}  ", std::mem::take(&mut time), usize::from(TIME_WIDTH - 2));
                self.rows.push([canvas.span(margin, canvas.palette.quiet)].into_iter().chain(row).collect());
            }
        }
    }
}

impl Screen for MessageLogScreen {
    fn input(&mut self, input: UiEvent, context: &mut Context) -> Next {
        match rows_scrolled(input, &context.keys, self.shown) {
            Some(rows) => self.below = self.below.saturating_add_signed(-rows),
            None if closes_page(input, &context.keys) => return Next::BACK,
            None => {}
        }
        self.below = self.below.min(self.rows.len().saturating_sub(self.shown));
        Next::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &Context) {
        let area = page(canvas, "Messages");
        if area.width != self.width {
            self.lay_out(canvas, area.width);
        }
        self.shown = area.height.into();
        let first = self.rows.len().saturating_sub(self.shown + self.below);
        for (row, y) in self.rows[first..].iter().zip(0..area.height) {
            canvas.line(area, y, row.clone());
        }
        if self.rows.is_empty() {
            let nothing = canvas.span("The woods have told you nothing yet.", canvas.palette.quiet);
            canvas.line(area, area.height / 2, Line::from(nothing).centered());
        }
        scroll_bar(canvas, area, first, self.rows.len());
        let scrolling = [("↑↓", "scroll"), ("pageup pagedown", "a page"), ("home end", "first and last")];
        let hints = if self.rows.len() > self.shown { &scrolling[..] } else { &[] };
        canvas.footer(&[hints, &[("esc", "back")]].concat());
    }
}
