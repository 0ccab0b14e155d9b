//! Who is at the fire with the player, and who is still choosing.

use ratatui::text::{Line, Span};
use woodlands_game::client::View;
use woodlands_game::protocol::{Friend, Status};
use woodlands_output::render::canvas::Canvas;
use woodlands_output::render::menu_pictures::Sitter;
use woodlands_output::render::player_name::player_name;
use woodlands_party::party::Lobby;

const NAME_WIDTH: usize = 10;

fn is_at_fire(friend: &Friend, view: &View) -> bool {
    let radius = view.tuning().campfire.radius;
    friend.is_near() && view.current_leg().map.terrain.campfires_near(friend.at, radius).next().is_some()
}

fn is_choosing(friend: &Friend, lobby: Option<&Lobby>) -> bool {
    lobby.is_some_and(|lobby| lobby.choosing.contains(&friend.id))
}

/// The player, and then the friends who are at the fire. Empty outside a party.
pub fn sitters(view: &View, lobby: Option<&Lobby>) -> Vec<Sitter> {
    let party = view.party();
    let own = Sitter { seat: party.seat_of(view.you()), is_choosing: !view.me().offer.is_empty() };
    let friends = party.friends().filter(|friend| is_at_fire(friend, view));
    let friends =
        friends.map(|friend| Sitter { seat: party.seat_of(friend.id), is_choosing: is_choosing(friend, lobby) });
    std::iter::once(own).chain(friends).filter(|_| view.options().is_party).collect()
}

/// Each friend's name, and what they are doing.
pub fn line(canvas: &Canvas, view: &View, lobby: Option<&Lobby>) -> Line<'static> {
    let palette = canvas.palette;
    let mut line = Line::default();
    for friend in view.party().friends() {
        let (doing, colour) = match friend.status {
            Status::Standing if !is_at_fire(friend, view) => ("is not here", palette.quiet),
            Status::Standing if is_choosing(friend, lobby) => ("is choosing", palette.warning),
            Status::Standing => ("has chosen", palette.good),
            Status::Downed => ("is down", palette.danger),
            Status::Lost => ("is lost", palette.quiet),
            Status::Away => ("is away", palette.quiet),
            Status::Escaped => ("is out", palette.quiet),
        };
        let name = player_name(canvas, view, friend.id, NAME_WIDTH);
        line.extend([Span::raw(" "), name, canvas.span(format!(" {doing} "), colour)]);
    }
    line
}
