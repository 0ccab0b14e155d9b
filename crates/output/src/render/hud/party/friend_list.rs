//! A row for each friend in the map's corner: name, health and status. The spectators come under them.

use ratatui::text::{Line, Span};
use woodlands_core::grid::Ratio;
use woodlands_game::client::View;
use woodlands_game::protocol::{Friend, Status};

use super::text_placement::Overlay;
use crate::render::arrows::arrow;
use crate::render::bar;
use crate::render::canvas::Canvas;
use crate::render::map_canvas::MapCanvas;
use crate::render::player_name::player_name;
use crate::render::scene::{Posture, player_colour, seconds_until};

const BAR: usize = 5;
/// In percent.
const LOW: u8 = 30;
/// A game has four seats, though a file may claim more.
const MOST_ROWS: usize = 7;
/// Spectators whose names need more columns than this are only counted.
const SPECTATORS_WIDTH: usize = 24;

pub fn draw(map: &mut MapCanvas, overlay: &mut Overlay, view: &View, spectators: &[String]) {
    let area = map.camera.area;
    let max_width = usize::from(area.width / 8).clamp(6, 16);
    let names: Vec<_> =
        view.party().friends().map(|friend| player_name(map.canvas, view, friend.id, max_width)).collect();
    let widest = names.iter().map(Span::width).max().unwrap_or(0);
    for ((friend, name), y) in view.party().friends().zip(names).take(MOST_ROWS).zip(i32::from(area.y)..) {
        let canvas = &*map.canvas;
        let padded = format!(" {name}{} ", " ".repeat(widest - name.width()));
        let mut line = Line::from(Span::styled(padded, name.style));
        if friend.status == Status::Standing {
            line.extend(health(canvas, friend, view));
            line.push_span(" ");
        }
        line.extend(state(canvas, friend, view));
        overlay.write(map, (area.x.into(), y), line, map.canvas.palette.panel);
    }
    if !spectators.is_empty() {
        let names = Some(spectators.join(", ")).filter(|names| Span::raw(names).width() <= SPECTATORS_WIDTH);
        let text = format!(" {} watching ", names.unwrap_or_else(|| spectators.len().to_string()));
        let style = map.canvas.theme.verbatim(map.canvas.theme.ink(map.canvas.palette.quiet));
        let y = i32::from(area.y) + view.party().friends().take(MOST_ROWS).count() as i32;
        overlay.write(map, (area.x.into(), y), Line::from(Span::styled(text, style)), map.canvas.palette.panel);
    }
}

/// A fraction of the default maximum, since a friend's boons are not known. The bar turns red when it is low.
fn health(canvas: &Canvas, friend: &Friend, view: &View) -> [Span<'static>; 2] {
    let left = Ratio::of(friend.health.into(), view.tuning().player.health.into());
    let colour =
        if left.percent() <= LOW { canvas.palette.danger } else { player_colour(friend.id, view, canvas.palette) };
    bar(canvas, left, BAR, colour)
}

fn state(canvas: &Canvas, friend: &Friend, view: &View) -> Option<Span<'static>> {
    let palette = canvas.palette;
    let (text, colour) = match (friend.status, Posture::of_friend(friend, view), friend.far) {
        (Status::Lost, ..) => ("lost".to_owned(), palette.quiet),
        (Status::Away, ..) => ("away".to_owned(), palette.quiet),
        (Status::Escaped, ..) => ("escaped".to_owned(), palette.lantern),
        (Status::Downed, ..) => {
            let left = friend.downed_until.map(|until| format!("{}s ", seconds_until(until, view)));
            return Some(Span::styled(
                format!(" DOWN {}", left.unwrap_or_default()),
                canvas.theme.banner(palette.danger),
            ));
        }
        (_, Posture::Held | Posture::Dragged, _) => {
            return Some(Span::styled(" HELD ", canvas.theme.banner(palette.warning)));
        }
        (_, Posture::Hiding, _) => ("hiding".to_owned(), palette.good),
        (_, Posture::Helping, _) => ("helping".to_owned(), palette.good),
        (.., Some(way)) => (format!("far {}", arrow(way)), palette.quiet),
        _ => return None,
    };
    Some(canvas.span(text + " ", colour))
}
