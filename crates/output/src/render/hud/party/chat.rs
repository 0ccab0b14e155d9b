//! The last lines of chat, at the bottom of the map. Each fades after there has been time to read it.

use ratatui::buffer::Cell;
use ratatui::style::Modifier;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget, Wrap};
use unicode_width::UnicodeWidthStr;
use woodlands_core::grid::Ticks;
use woodlands_game::client::View;
use woodlands_party::party::ChatMessage;

use super::text_placement::{Overlay, blank_buffer};
use crate::render::map_canvas::MapCanvas;
use crate::render::player_name::{FULL_WIDTH, player_name};
use crate::render::scene::player_colour;
use crate::render::theme::Colour;

/// How long a line shows, and how much longer for each of its characters.
const SHOWN: Ticks = Ticks::seconds(9);
const READING: Ticks = Ticks(2);
/// It fades in so many steps, of this long each.
const FADES: u32 = 4;
const FADE: Ticks = Ticks(18);

struct ShownLine<'a> {
    speaker: String,
    colour: Colour,
    text: &'a str,
    at: Ticks,
}

/// The game's own lines and the asides, the oldest first. A spectator's name is grey.
fn lines<'a>(map: &MapCanvas, view: &View<'a>, asides: &'a [ChatMessage]) -> Vec<ShownLine<'a>> {
    let palette = map.canvas.palette;
    let of_player = |by, text, at| ShownLine {
        speaker: player_name(map.canvas, view, by, FULL_WIDTH).to_string(),
        colour: player_colour(by, view, palette),
        text,
        at,
    };
    let mut lines: Vec<_> = view.party().chat().iter().map(|it| of_player(it.by, it.text.as_str(), it.at)).collect();
    for ChatMessage { speaker, text, aside_at } in asides {
        let at = aside_at.unwrap_or_default();
        let mut players = view.party().friends().map(|friend| friend.id).chain([view.you()]);
        let line = match players.find(|&player| view.party().name_of(player) == speaker) {
            Some(player) => of_player(player, text.as_str(), at),
            None => ShownLine { speaker: speaker.clone(), colour: palette.quiet, text, at },
        };
        lines.insert(lines.partition_point(|other| other.at <= at), line);
    }
    lines
}

/// The newest line ends just above row `bottom`.
pub fn draw(map: &mut MapCanvas, overlay: &mut Overlay, view: &View, asides: &[ChatMessage], bottom: u16) {
    let area = map.camera.area;
    let mut rows = Vec::new();
    let most = usize::from(area.height / 5).clamp(4, 8);
    for chat_line in lines(map, view, asides).iter().rev() {
        let wrapped = wrapped(map, view, chat_line, (area.width * 2 / 5).max(48).min(area.width));
        if !rows.is_empty() && rows.len() + wrapped.len() > most {
            break;
        }
        rows.extend(wrapped.into_iter().rev());
    }
    for (row, y) in rows.iter().zip((0..i32::from(bottom)).rev()) {
        overlay.paste(map, (area.x.into(), y), row);
    }
}

/// The rows of a chat line, each padded by one column on both sides. Empty once the line has faded.
fn wrapped(map: &MapCanvas, view: &View, chat_line: &ShownLine, width: u16) -> Vec<Vec<Cell>> {
    let Some(line) = faded(map, view, chat_line) else { return Vec::new() };
    let mut sheet = blank_buffer(map, width.max(3), 8, map.canvas.palette.night);
    let text = sheet.area.inner(ratatui::layout::Margin::new(1, 0));
    Paragraph::new(line).wrap(Wrap { trim: true }).render(text, &mut sheet);
    let trimmed = |row: &[Cell]| {
        let last = row.iter().rposition(|cell| cell.symbol() != " ")?;
        Some(row[..(last + row[last].symbol().width() + 1).min(row.len())].to_vec())
    };
    sheet.content.chunks(sheet.area.width.into()).filter_map(trimmed).collect()
}

fn faded<'a>(map: &MapCanvas, view: &View, chat_line: &ShownLine<'a>) -> Option<Line<'a>> {
    let theme = map.canvas.theme;
    let palette = map.canvas.palette;
    let lasts = SHOWN.0 + READING.0 * chat_line.text.chars().count() as u32;
    let left = lasts.checked_sub(view.tick().saturating_sub(chat_line.at.0) + 1)?;
    let steps = FADES.saturating_sub(left / FADE.0);
    let ink = |colour: Colour| {
        let style = theme.verbatim(theme.ink(colour.towards(palette.night, 16 * steps)));
        if steps > 0 && !theme.has_shades() { style.add_modifier(Modifier::DIM) } else { style }
    };
    let name = ink(chat_line.colour);
    let name = if steps == 0 { name.add_modifier(Modifier::BOLD) } else { name };
    Some(Line::from(vec![
        Span::styled(format!("{}: ", chat_line.speaker), name),
        Span::styled(chat_line.text, ink(palette.text)),
    ]))
}
