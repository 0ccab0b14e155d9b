//! The banner that says why a party's game stands still, or that someone wants it to.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use woodlands_output::render::canvas::Canvas;
use woodlands_party::party::{Lobby, Pause};
use woodlands_party::profile::Control;

use crate::ui::party_link::PartyLink;

/// The row of a banner over the map.
pub const BANNER_ROW: u16 = 3;

/// Draws it in the middle of `row`, if there is anything to say.
pub fn draw(canvas: &mut Canvas, row: Rect, party: &PartyLink) {
    let Some((client, lobby)) = party.client.as_ref().zip(party.lobby()) else { return };
    let dropped = client.is_reconnecting.then(|| "The line has dropped. Calling again…".to_owned());
    let Some(text) = dropped.or_else(|| pause_text(lobby, &canvas.keys.label(Control::Pause))) else { return };
    let colour = if matches!(lobby.pause, Pause::EndsIn(_)) { canvas.palette.warning } else { canvas.palette.lantern };
    canvas.line(row, 0, Line::from(Span::styled(format!(" {text} "), canvas.theme.banner(colour))).centered());
}

fn pause_text(lobby: &Lobby, key: &str) -> Option<String> {
    if let Some(name) = lobby.awaited.first() {
        return Some(format!("Paused until {name} is back: nobody else stands"));
    }
    Some(match &lobby.pause {
        Pause::Unasked => return None,
        Pause::Asked { .. } if lobby.is_spectator() => return None,
        Pause::Asked { by, waits_for } if by.contains(&lobby.you) => {
            format!("A pause needs {} too", waits_for.join(", "))
        }
        Pause::Asked { by, .. } => match &by[..] {
            [one] => format!("{one} asks for a pause: {key} agrees"),
            several => format!("{} friends ask for a pause: {key} agrees", several.len()),
        },
        Pause::Held if lobby.is_spectator() => "The players have paused".to_owned(),
        Pause::Held => "Paused until anyone walks on".to_owned(),
        Pause::EndsIn(seconds) => format!("Walking on in {seconds}"),
    })
}
