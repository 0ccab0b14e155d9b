//! A party's chat at the bottom of the fire and map pages.

use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;
use woodlands_game::client::View;
use woodlands_output::render::canvas::Canvas;

use crate::ui::party_client::PartyClient;
use crate::ui::widgets::{chat_key, chat_log};

/// What is left of a page's area for the page itself.
pub fn above_chat(area: Rect, view: &View) -> Rect {
    let chat_rows = if view.options().is_party { (area.height / 7).clamp(3, 8) } else { 0 };
    Rect { height: area.height.saturating_sub(chat_rows), ..area }
}

/// Draws the chat under what the friends are doing, and adds its key to the footer. Lines do not fade here, because
/// they cover nothing.
pub fn draw(canvas: &mut Canvas, view: &View, party: &PartyClient, friends: Option<Line<'static>>) {
    let screen = canvas.area();
    let page = screen.inner(Margin::new(1, 1));
    let mut top = above_chat(page, view).bottom();
    if let Some(friends) = friends {
        canvas.line(screen, top, friends.centered());
        top += 1;
    }
    chat_log(canvas, Rect { y: top, height: page.bottom().saturating_sub(top), ..page }, party);
    if let Some(key) = chat_key(canvas.keys) {
        let hint = canvas.hints(&[(key.label(), "talk ")], screen.width).right_aligned();
        canvas.line(screen, screen.height.saturating_sub(1), hint);
    }
}
