//! Name labels on the map, arrows to friends who are off it, and labels for marks.

use ratatui::text::{Line, Span};

use super::overlay::Overlay;
use crate::grid::{Point, Ratio, Studs, Ticks};
use crate::protocol::{Friend, PlayerId, PointMarker};
use crate::render::bar;
use crate::render::party::{player_colour, seconds_until};
use crate::render::player_name::player_name;
use crate::render::scene::stage::{MapCanvas, arrow_between};

const LONGEST_NAME: usize = 9;
const PROGRESS: usize = 6;
/// Further than any screen shows.
const BEYOND: Studs = Studs::whole(2000);

/// Draws the most urgent labels first, so that they get the best places.
pub fn draw(map: &mut MapCanvas, overlay: &mut Overlay) {
    let view = map.view;
    for mark in view.marks() {
        draw_mark(map, overlay, mark);
    }
    if let Some(need) = need(map, view.helped_by().map(|(_, done)| done), view.downed_until()) {
        place(map, overlay, view.at(), need.into());
    }
    let mut friends: Vec<_> = view.friends().filter(|friend| friend.status.is_in_woods()).collect();
    friends.sort_by_key(|friend| friend.downed_until.is_none() && !friend.is_held);
    for friend in friends {
        draw_friend(map, overlay, friend);
    }
}

fn draw_friend(map: &mut MapCanvas, overlay: &mut Overlay, friend: &Friend) {
    let view = map.view;
    let canvas = &*map.canvas;
    let at = friend.far.map_or(friend.at, |way| view.at() + way.stride(BEYOND));
    let done = view.helping().filter(|&(who, _)| who == friend.id).map(|(_, done)| done);
    let health =
        || map.camera.pinned(at, 0).1.then(|| vec![canvas.span(friend.health.to_string(), canvas.palette.text)]);
    let mut line = Line::from(name(map, friend.id));
    if let Some(more) = need(map, done, friend.downed_until).or_else(health) {
        line.extend([Span::raw(" ")].into_iter().chain(more));
    }
    place(map, overlay, at, line);
}

/// The progress of a revive, or else the time left for one.
fn need(map: &MapCanvas, done: Option<Ratio>, downed_until: Option<Ticks>) -> Option<Vec<Span<'static>>> {
    let canvas = &*map.canvas;
    let palette = map.canvas.palette;
    let timer = |until| {
        let left = seconds_until(until, &map.view);
        vec![canvas.bold(format!("{left}s"), if left <= 10 { palette.danger } else { palette.warning })]
    };
    done.map(|done| bar(canvas, done, PROGRESS, palette.good).to_vec()).or(downed_until.map(timer))
}

fn draw_mark(map: &mut MapCanvas, overlay: &mut Overlay, mark: &PointMarker) {
    let theme = map.canvas.theme;
    let (x, y) = map.camera.cell(mark.at);
    let colour = player_colour(mark.by, &map.view, theme.palette);
    if theme.has_pixels {
        let zoom = map.camera.sprite_zoom();
        overlay.take(x - 5 * zoom..=x + 5 * zoom, y - 3 * zoom..=y + 3 * zoom);
    } else {
        let reach = 2 + map.camera.zoom;
        for (x, bracket) in [(x - reach, "»"), (x + reach, "«")] {
            overlay.write(map, (x, y), Span::styled(bracket, theme.banner(colour)).into(), colour);
        }
        overlay.take(x - reach..=x + reach, y..=y);
    }
    let text = format!(" {}: {} ", name(map, mark.by), mark.kind.map_or("here", |kind| &kind.page().name));
    place(map, overlay, mark.at, Span::styled(text, theme.verbatim(theme.banner(colour))).into());
}

fn name(map: &MapCanvas, player: PlayerId) -> Span<'static> {
    player_name(map.canvas, &map.view, player, LONGEST_NAME)
}

/// Writes over a figure or under it, as near as there is room for all of it. For one off the map, it writes at the
/// edge, with an arrow.
fn place(map: &mut MapCanvas, overlay: &mut Overlay, at: Point, mut line: Line<'static>) {
    let camera = map.camera;
    let canvas = &*map.canvas;
    let ((x, y), is_off_map) = camera.pinned(at, 0);
    if is_off_map {
        let way = arrow_between(map.view.at(), at);
        let is_west = at.x < map.view.at().x;
        let way = canvas.bold(if is_west { format!("{way} ") } else { format!(" {way}") }, canvas.palette.text);
        line.spans.insert(if is_west { 0 } else { line.spans.len() }, way);
    }
    let zoom = if canvas.theme.has_pixels { camera.sprite_zoom() } else { 0 };
    let (above, below) = if is_off_map { (y, y + 1) } else { (y - 2 * zoom - 1, y + zoom + 1) };
    let width = line.width();
    let half = width as i32 / 2;
    let last = i32::from(camera.area.right()) - width as i32;
    let left = |aside: i32| (x - half + aside).min(last).max(camera.area.x.into());
    let rows = (0..if is_off_map { 8 } else { 6 + 2 * zoom }).flat_map(|further| [above - further, below + further]);
    let mut places = rows.flat_map(|row| [0, -half / 2, half / 2, -half, half].map(|aside| (left(aside), row)));
    if let Some((x, y)) = places.find(|&place| overlay.has_room(place, width)) {
        overlay.write(map, (x, y), line, map.canvas.palette.night);
        // Two that touched would read as one.
        overlay.take(x - 1..=x + width as i32, y..=y);
    }
}
