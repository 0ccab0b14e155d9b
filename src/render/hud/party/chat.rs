//! The last lines of chat, at the bottom of the map. Each fades after there has been time to read it.

use ratatui::buffer::Cell;
use ratatui::style::Modifier;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget, Wrap};
use unicode_width::UnicodeWidthStr;

use super::text_placement::{Overlay, blank_buffer};
use crate::client::View;
use crate::grid::Ticks;
use crate::protocol::ChatLine;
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

/// The newest line ends just above row `bottom`.
pub fn draw(map: &mut MapCanvas, overlay: &mut Overlay, view: &View, bottom: u16) {
    let area = map.camera.area;
    let mut rows = Vec::new();
    let most = usize::from(area.height / 5).clamp(4, 8);
    for chat_line in view.party().chat().iter().rev() {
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
fn wrapped(map: &MapCanvas, view: &View, chat_line: &ChatLine, width: u16) -> Vec<Vec<Cell>> {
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

fn faded<'a>(map: &MapCanvas, view: &View, chat_line: &'a ChatLine) -> Option<Line<'a>> {
    let theme = map.canvas.theme;
    let palette = map.canvas.palette;
    let lasts = SHOWN.0 + READING.0 * chat_line.text.chars().count() as u32;
    let left = lasts.checked_sub(view.tick().saturating_sub(chat_line.at.0) + 1)?;
    let steps = FADES.saturating_sub(left / FADE.0);
    let ink = |colour: Colour| {
        let style = theme.verbatim(theme.ink(colour.towards(palette.night, 16 * steps)));
        if steps > 0 && !theme.has_shades() { style.add_modifier(Modifier::DIM) } else { style }
    };
    let name = ink(player_colour(chat_line.by, view, palette));
    let name = if steps == 0 { name.add_modifier(Modifier::BOLD) } else { name };
    Some(Line::from(vec![
        Span::styled(format!("{}: ", player_name(map.canvas, view, chat_line.by, FULL_WIDTH)), name),
        Span::styled(&chat_line.text, ink(palette.text)),
    ]))
}
