//! Draws a party's chat, and names its speakers.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use woodlands_output::render::canvas::Canvas;
use woodlands_output::render::player_name::{FULL_WIDTH, seat_name};
use woodlands_output::render::wrapping::wrap;
use woodlands_party::party::{ChatMessage, Lobby};
use woodlands_party::profile::{Bindings, Control, Key};

use super::selection::{numbered, step_of};
use crate::ui::party_client::PartyClient;

/// Draws as many of the last rows as fit.
pub fn chat_log(canvas: &mut Canvas, area: Rect, party: &PartyClient) {
    let Some(lobby) = &party.lobby else { return };
    let latest = &party.chat[party.chat.len().saturating_sub(area.height.into())..];
    let rows = chat_rows(canvas, lobby, latest, area.width);
    let hidden = rows.len().saturating_sub(area.height.into());
    for (row, y) in rows.into_iter().skip(hidden).zip(0..) {
        canvas.line(area, y, row);
    }
}

/// The messages, wrapped to a width.
pub fn chat_rows(canvas: &Canvas, lobby: &Lobby, messages: &[ChatMessage], width: u16) -> Vec<Line<'static>> {
    let style = canvas.theme.verbatim(canvas.theme.ink(canvas.palette.text));
    let mut rows = Vec::new();
    for ChatMessage { speaker, text, .. } in messages {
        let name = member_name(canvas, lobby, speaker);
        let colon = Span::styled(": ", name.style);
        rows.extend(wrap(&Line::from(vec![name, colon, Span::styled(text, style)]), width));
    }
    rows
}

/// A name in its seat's colour, or in grey if its owner only watches or has gone.
pub fn member_name(canvas: &Canvas, lobby: &Lobby, name: &str) -> Span<'static> {
    let names = || lobby.listings.iter().map(|entry| entry.name.as_str());
    let others: Vec<&str> = names().filter(|&other| other != name).collect();
    match names().position(|other| other == name) {
        Some(seat) => seat_name(canvas, name, seat, &others, FULL_WIDTH),
        None => Span::styled(name.to_owned(), canvas.theme.verbatim(canvas.theme.bold(canvas.palette.quiet))),
    }
}

/// The key that opens the chat line on a page that needs the usual one, Enter, for choosing.
pub fn chat_key(keys: &Bindings) -> Option<Key> {
    let is_free = |&key: &Key| {
        !matches!(key, Key::Enter | Key::Esc | Key::Tab | Key::Char(' '))
            && step_of(key, keys).is_none()
            && numbered(key, keys).is_none()
    };
    keys.key(Control::Chat).into_iter().chain([Key::Char('t'), Key::Char('/'), Key::Function(2)]).find(is_free)
}
