//! Messages about the route: who waits at the end of the leg, and that the road forks.

use ratatui::text::{Line, Span};
use woodlands_game::client::View;

use crate::render::canvas::Canvas;
use crate::render::player_name::{FULL_WIDTH, player_name};
use crate::render::scene::seconds_until;

/// Says when the party goes on, with or without the player.
pub fn departure_countdown(view: &View, canvas: &Canvas) -> Option<Line<'static>> {
    let road = view.road();
    let palette = canvas.palette;
    let left = seconds_until(road.leaves_at.filter(|_| view.options().is_party)?, view);
    Some(Line::from(if road.waiting.contains(&view.you()) {
        canvas.bold(format!("You wait for the others. The party goes on in {left} s."), palette.lantern)
    } else {
        let first = player_name(canvas, view, *road.waiting.first()?, FULL_WIDTH);
        let text = format!("{first} waits at the end of the leg. Be there in {left} s.");
        Span::styled(text, canvas.theme.verbatim(canvas.theme.bold(palette.warning)))
    }))
}

pub fn fork(view: &View, canvas: &Canvas) -> Option<Line<'static>> {
    let way = &view.legs().get(*view.current_leg().ways.get(view.road().chosen_way())?)?;
    let text = format!("The road forks. {{interact}} for the map, or walk on to {}.", way.title());
    (view.hud().is_at_fork() && view.vote().is_none())
        .then(|| canvas.with_keys(&text, canvas.theme.bold(canvas.palette.lantern)))
}
