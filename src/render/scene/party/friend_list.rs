//! A row for each friend in the map's corner: name, health and status.

use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::overlay::{Overlay, shortened};
use crate::client::View;
use crate::grid::Ratio;
use crate::protocol::{Friend, Status};
use crate::render::bar;
use crate::render::canvas::Canvas;
use crate::render::party::{Posture, player_colour, seconds_until};
use crate::render::scene::stage::{MapCanvas, arrow};

const BAR: usize = 5;
/// In percent.
const LOW: u8 = 30;
/// A game has four seats, though a file may claim more.
const MOST_ROWS: usize = 7;

pub fn draw(map: &mut MapCanvas, overlay: &mut Overlay) {
    let view = map.view;
    let area = map.camera.area;
    let name = |friend: &Friend| shortened(view.name_of(friend.id), usize::from(area.width / 8).clamp(6, 16));
    let widest = view.friends().map(|friend| name(friend).width()).max().unwrap_or(0);
    for (friend, y) in view.friends().take(MOST_ROWS).zip(i32::from(area.y)..) {
        let canvas = &*map.canvas;
        let name = name(friend);
        let colour = player_colour(friend.id, &view, canvas.palette);
        let mut line = Line::from(canvas.bold(format!(" {name}{} ", " ".repeat(widest - name.width())), colour));
        if friend.status == Status::Standing {
            line.extend(health(canvas, friend, &view));
            line.push_span(" ");
        }
        line.extend(state(canvas, friend, &view));
        overlay.write(map, (area.x.into(), y), line, map.canvas.palette.panel);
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
    let (text, colour) = match (friend.status, Posture::of(friend, view), friend.far) {
        (Status::Lost, ..) => ("lost".to_owned(), palette.quiet),
        (Status::Away, ..) => ("away".to_owned(), palette.quiet),
        (Status::Escaped, ..) => ("escaped".to_owned(), palette.lantern),
        (Status::Downed, ..) => {
            let left = friend.downed_until.map_or(0, |until| seconds_until(until, view));
            return Some(Span::styled(format!(" DOWN {left}s "), canvas.theme.banner(palette.danger)));
        }
        (_, Posture::Held, _) => return Some(Span::styled(" HELD ", canvas.theme.banner(palette.warning))),
        (_, Posture::Hiding, _) => ("hiding".to_owned(), palette.good),
        (_, Posture::Helping, _) => ("helping".to_owned(), palette.good),
        (.., Some(way)) => (format!("far {}", arrow(way)), palette.quiet),
        _ => return None,
    };
    Some(canvas.span(text + " ", colour))
}
