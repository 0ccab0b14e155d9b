//! Draws everything in the lobby except its menu: the invite, the seats and the chat.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;
use woodlands_game::protocol::MAX_PARTY_SIZE;
use woodlands_output::render::canvas::Canvas;
use woodlands_output::render::renderer_for;
use woodlands_output::render::wrapping::wrap;
use woodlands_party::net::SshListener;
use woodlands_party::party::{Attendance, Lobby, RosterEntry};

use crate::ui::Context;
use crate::ui::party_client::PartyClient;
use crate::ui::widgets::{chat_log, member_name, page, paragraphs};

const MENU_WIDTH: u16 = 30;
const INVITE_ROWS: u16 = 6;
const RETURN_CODE_ROWS: u16 = 2;
/// The rows needed by the seats, the chat and the host's menu.
const BELOW_ROWS: u16 = 13;
/// Where a seat's row says that its player is ready.
const READY_COLUMN: u16 = 19;
const MOST_SPECTATOR_ROWS: usize = 3;

/// Returns the area that is left for the menu.
pub fn draw(canvas: &mut Canvas, context: &Context) -> Rect {
    let area = page(canvas, "At the edge of the woods");
    let listener = context.party.host.as_ref().map(|party_host| &party_host.listener);
    let return_code = context.party.lobby().and_then(|lobby| lobby.return_code.as_deref());
    let invite_rows =
        if listener.is_some() { INVITE_ROWS + 1 } else { return_code.map_or(0, |_| RETURN_CODE_ROWS + 1) };
    let renderer = renderer_for(canvas.theme);
    let fire_rows = renderer.features().lobby_rows.filter(|rows| area.height + 2 > invite_rows + rows + BELOW_ROWS);
    let heights = [fire_rows.map_or(0, |rows| rows + 1), invite_rows, BELOW_ROWS + 3];
    let area = area.centered_vertically(Constraint::Length(heights.iter().sum()));
    let [fire, invite, below] =
        Layout::vertical([Constraint::Length(heights[0]), Constraint::Length(heights[1]), Constraint::Fill(1)])
            .areas(area);
    let [party, menu] =
        Layout::horizontal([Constraint::Fill(1), Constraint::Length(MENU_WIDTH)]).spacing(3).areas(below);
    if let Some(height) = fire_rows {
        let players = context.party.lobby().map_or(1, |lobby| lobby.listings.len().min(MAX_PARTY_SIZE));
        renderer.draw_lobby(canvas, Rect { height, ..fire }, players);
    }
    if let Some(listener) = listener {
        draw_invite(canvas, invite, listener);
    } else if let Some(code) = return_code {
        let palette = canvas.palette;
        canvas.line(
            invite,
            0,
            canvas.span("To get your seat back, put this before the @ of the ssh line", palette.quiet),
        );
        canvas.line(invite, 1, canvas.bold(format!("+{code}"), palette.lantern));
    }
    match context.party.client.as_ref().zip(context.party.lobby()) {
        Some((client, lobby)) => draw_party(canvas, party, client, lobby, listener.is_some()),
        None => canvas.line(party, 0, canvas.span("Knocking…", canvas.palette.quiet)),
    }
    menu
}

fn draw_invite(canvas: &mut Canvas, area: Rect, listener: &SshListener) {
    let palette = canvas.palette;
    let others: Vec<_> = listener.other_addresses.iter().take(2).map(ToString::to_string).collect();
    let reach = match (listener.bound.ip().is_unspecified(), others.join(", ")) {
        (false, _) => format!("Listening on {} only.", listener.bound.ip()),
        (true, others) if others.is_empty() => "Listening on every interface.".to_owned(),
        (true, others) => format!("Listening on every interface: also {others}."),
    };
    let lines = vec![
        Line::from(canvas.span("Friends who have the game run this (c copies it)", palette.quiet)),
        Line::from(canvas.bold(listener.invite.join_command(), palette.lantern)),
        Line::from(canvas.span("Friends who have only ssh run this (C copies it)", palette.quiet)),
        Line::from(canvas.bold(listener.invite.ssh_command(), palette.lantern)),
        Line::from(canvas.span(reach, palette.quiet)),
    ];
    // The longest invite needs the margins too.
    paragraphs(canvas, Rect { width: area.width + 2, ..area }, lines);
}

fn status(lobby: &Lobby, is_host: bool, is_redialling: bool) -> String {
    let people = lobby.listings.iter().filter(|entry| entry.attendance.is_present()).count();
    match lobby.starts_with {
        _ if is_redialling => "The line has dropped. Calling again…".to_owned(),
        _ if lobby.is_spectator() && lobby.has_seat_for_newcomer => "You only watch. A seat is free.".to_owned(),
        _ if lobby.is_spectator() && lobby.game.is_none() => "The party is full. You will watch it play.".to_owned(),
        _ if lobby.is_spectator() => "The party is full, but you can watch.".to_owned(),
        _ if lobby.is_waiting() && is_host => "Give yourself a seat.".to_owned(),
        _ if lobby.is_waiting() && lobby.return_code.is_some() && lobby.awaits_return_code => {
            "Had a seat? Come with your earlier + code.".to_owned()
        }
        _ if lobby.is_waiting() => "The host can give you a seat.".to_owned(),
        _ if lobby.game.is_some() => "The party is in the woods.".to_owned(),
        None if lobby.unready.len() < people && !lobby.is_ready() => "Waiting for you.".to_owned(),
        None if lobby.unready.len() < people && !lobby.unready.is_empty() => match &lobby.unready[..] {
            [one] => format!("Waiting for {one}."),
            several => format!("Waiting for {} more.", several.len()),
        },
        _ if lobby.missing_players > 0 => {
            format!("It needs {} players: friends or bots.", lobby.listings.len() + lobby.missing_players)
        }
        Some(1) => "It begins in a moment.".to_owned(),
        Some(people) => format!("It begins once {people} are here."),
        None if is_host => "Friends can come later, too.".to_owned(),
        None => "It begins when everyone is ready.".to_owned(),
    }
}

fn draw_party(canvas: &mut Canvas, area: Rect, client: &PartyClient, lobby: &Lobby, is_host: bool) {
    let palette = canvas.palette;
    canvas.line(area, 0, canvas.bold(&lobby.title, palette.text));
    canvas.line(area, 1, canvas.span(status(lobby, is_host, client.is_reconnecting), palette.quiet));
    if !lobby.waiting.is_empty() {
        canvas.line(area, 2, canvas.span(format!("Without a seat: {}", lobby.waiting.join(", ")), palette.warning));
    } else if let Some(summary) = client.tally.summary() {
        canvas.line(area, 2, canvas.span(summary, palette.lantern));
    }
    for seat in 0..MAX_PARTY_SIZE {
        let row = 3 + seat as u16;
        let Some(entry) = lobby.listings.get(seat) else {
            canvas.line(area, row, canvas.span("· an empty seat", palette.faded));
            continue;
        };
        canvas.line(area, row, vec![canvas.bold("@ ", palette.seat(seat)), member_name(canvas, lobby, &entry.name)]);
        canvas.line(area, row, Line::from(canvas.span(connection_label(entry, lobby), palette.quiet)).right_aligned());
        let is_ready = entry.attendance.is_present() && !lobby.unready.contains(&entry.name);
        if lobby.game.is_none() && (is_ready || entry.attendance == Attendance::Bot) {
            let column = Rect { x: area.x + READY_COLUMN, width: area.width.saturating_sub(READY_COLUMN), ..area };
            canvas.line(column, row, canvas.bold("ready", palette.good));
        }
    }
    let mut row = 3 + MAX_PARTY_SIZE as u16;
    if !lobby.spectators.is_empty() {
        let names = canvas.span(format!("Watching: {}", lobby.spectators.join(", ")), palette.quiet);
        for line in wrap(&names.into(), area.width).into_iter().take(MOST_SPECTATOR_ROWS) {
            canvas.line(area, row, line);
            row += 1;
        }
    }
    let top = area.height.min(row + 1);
    chat_log(canvas, Rect { y: area.y + top, height: area.height - top, ..area }, client);
}

fn connection_label(entry: &RosterEntry, lobby: &Lobby) -> String {
    let you = if entry.name == lobby.you { "you, " } else { "" };
    let millis = entry.round_trip_millis;
    match entry.attendance {
        Attendance::Hosting => format!("{you}hosting"),
        Attendance::Joined => format!("{you}{millis} ms"),
        Attendance::OverSsh => format!("{you}ssh, {millis} ms"),
        Attendance::Bot => "a bot".to_owned(),
        Attendance::Away => "away".to_owned(),
        Attendance::Free => "free".to_owned(),
    }
}
