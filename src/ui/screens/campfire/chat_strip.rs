//! A party's chat at the bottom of the fire and map pages.

use ratatui::layout::{Margin, Rect};

use crate::client::View;
use crate::profile::{Bindings, Control, Key};
use crate::render::canvas::Canvas;
use crate::render::player_name::{FULL_WIDTH, player_name};
use crate::ui::widgets::{chat_log, numbered, step_of};

/// The key that opens the chat line. The usual one is Enter, which these pages need for choosing.
pub fn chat_key(keys: &Bindings) -> Option<Key> {
    let is_free = |&key: &Key| {
        !matches!(key, Key::Enter | Key::Esc | Key::Tab | Key::Char(' '))
            && step_of(key, keys).is_none()
            && numbered(key, keys).is_none()
    };
    keys.key(Control::Chat).into_iter().chain([Key::Char('t'), Key::Char('/'), Key::Function(2)]).find(is_free)
}

/// What is left of a page's area for the page itself.
pub fn above_chat(area: Rect, view: &View) -> Rect {
    let chat_rows = if view.options().is_party { (area.height / 7).clamp(3, 8) } else { 0 };
    Rect { height: area.height.saturating_sub(chat_rows), ..area }
}

/// Draws the chat, and adds its key to the footer. Lines do not fade here, because they cover nothing.
pub fn draw(canvas: &mut Canvas, view: &View) {
    let screen = canvas.area();
    let page = screen.inner(Margin::new(1, 1));
    let top = above_chat(page, view).bottom();
    let lines =
        view.party().chat().iter().map(|line| (player_name(canvas, view, line.by, FULL_WIDTH), line.text.as_str()));
    let lines = lines.collect();
    chat_log(canvas, Rect { y: top, height: page.bottom().saturating_sub(top), ..page }, lines);
    if let Some(key) = chat_key(canvas.keys) {
        let hint = canvas.hints(&[(key.label(), "talk ")], screen.width).right_aligned();
        canvas.line(screen, screen.height.saturating_sub(1), hint);
    }
}
