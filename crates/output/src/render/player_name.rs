//! How a player's name is shown, so that it differs from the others even when it is cut short or in ASCII.

use ratatui::text::Span;
use unicode_width::UnicodeWidthStr;
use woodlands_game::client::View;
use woodlands_game::protocol::PlayerId;

use super::canvas::Canvas;
use super::theme::Theme;

/// A width that never cuts a name short.
pub const FULL_WIDTH: usize = usize::MAX;

/// A player's name in their seat's colour, in at most `max_width` columns.
pub fn player_name(canvas: &Canvas, view: &View, player: PlayerId, max_width: usize) -> Span<'static> {
    let everyone = view.party().friends().map(|friend| friend.id).chain([view.you()]);
    let others: Vec<&str> =
        everyone.filter(|&other| other != player).map(|other| view.party().name_of(other)).collect();
    seat_name(canvas, view.party().name_of(player), view.party().seat_of(player), &others, max_width)
}

/// The name of a seat, with the seat's number if it would otherwise look like one of the `others`.
pub fn seat_name(canvas: &Canvas, name: &str, seat: usize, others: &[&str], max_width: usize) -> Span<'static> {
    let theme = canvas.theme;
    let mut text = fitted(name, max_width, theme);
    if others.iter().any(|other| fitted(other, max_width, theme) == text) {
        let number = format!("#{}", seat + 1);
        text = fitted(name, max_width.saturating_sub(number.len()), theme) + &number;
    }
    Span::styled(text, theme.verbatim(theme.bold(canvas.palette.seat(seat))))
}

/// The name as this terminal shows it in at most `max_width` columns.
fn fitted(name: &str, max_width: usize, theme: Theme) -> String {
    let name: String = name.chars().map(|character| if theme.can_show(character) { character } else { '?' }).collect();
    if name.width() <= max_width {
        return name;
    }
    let ends = name.char_indices().map(|(end, _)| end).take_while(|&end| name[..end].width() < max_width);
    let ellipsis = if theme.display.ascii { '.' } else { '…' };
    format!("{}{ellipsis}", name[..ends.last().unwrap_or(0)].trim_end())
}
