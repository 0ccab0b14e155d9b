//! All of a party's chat, from the lobby and from its games.

use std::time::Duration;

use ratatui::text::Line;
use woodlands_output::render::canvas::Canvas;
use woodlands_party::profile::{Control, Key};

use crate::ui::Context;
use crate::ui::input::UiEvent;
use crate::ui::screens::{Next, Screen};
use crate::ui::text_prompt::PromptKind;
use crate::ui::widgets::{chat_rows, closes_page, page, rows_scrolled, scroll_bar};

const POLL_INTERVAL: Duration = Duration::from_millis(100);

pub struct ChatScreen {
    /// The first row that shows, while the player has scrolled back. Otherwise it follows the newest line.
    first: Option<usize>,
    /// How many rows there were when it was last drawn, and how many fitted.
    rows: usize,
    shown: usize,
    revision: u32,
    has_changed: bool,
    next_poll: Duration,
}

impl ChatScreen {
    pub fn new(context: &Context) -> Self {
        Self { first: None, rows: 0, shown: 0, revision: 0, has_changed: true, next_poll: context.now }
    }

    fn last_page(&self) -> usize {
        self.rows.saturating_sub(self.shown)
    }
}

impl Screen for ChatScreen {
    fn input(&mut self, input: UiEvent, context: &mut Context) -> Next {
        if input.pressed().is_some_and(|key| key == Key::Enter || context.keys.control(key) == Some(Control::Chat)) {
            self.first = None;
            return Next::Prompt(PromptKind::Chat);
        }
        match rows_scrolled(input, &context.keys, self.shown) {
            Some(rows) => {
                let first = self.first.unwrap_or(self.last_page()).saturating_add_signed(rows);
                self.first = (first < self.last_page()).then_some(first);
            }
            None if closes_page(input, &context.keys) => return Next::BACK,
            None => {}
        }
        Next::Stay
    }

    fn wake_at(&self) -> Option<Duration> {
        Some(self.next_poll)
    }

    fn update(&mut self, context: &mut Context) -> Next {
        self.next_poll = context.now + POLL_INTERVAL;
        let revision = context.party.client.as_ref().map_or(0, |party| party.revision);
        self.has_changed = std::mem::replace(&mut self.revision, revision) != revision;
        Next::Stay
    }

    fn has_changed(&self) -> bool {
        self.has_changed
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        let Some((party, lobby)) = context.party.client.as_ref().zip(context.party.lobby()) else { return };
        let is_in_danger = party.is_playing() && !lobby.is_paused() && !lobby.is_spectator() && !lobby.is_waiting();
        let area = page(canvas, if is_in_danger { "Chat: the woods do not wait" } else { "Chat" });
        let rows = chat_rows(canvas, lobby, &party.chat, area.width);
        self.rows = rows.len();
        self.shown = area.height.into();
        let first = self.first.unwrap_or(usize::MAX).min(self.last_page());
        for (row, y) in rows.into_iter().skip(first).zip(0..area.height) {
            canvas.line(area, y, row);
        }
        if self.rows == 0 {
            let nothing = canvas.span("Nobody has said anything since you came.", canvas.palette.quiet);
            canvas.line(area, area.height / 2, Line::from(nothing).centered());
        }
        scroll_bar(canvas, area, first, self.rows);
        let scrolling = [("↑↓", "scroll"), ("pageup pagedown", "a page"), ("home end", "first, last")];
        let hints = if self.rows > self.shown { &scrolling[..] } else { &[] };
        canvas.footer(&[&[("enter", "talk"), ("esc", "back")], hints].concat());
    }
}
