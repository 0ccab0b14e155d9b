//! The rows of the lobby's menu. They depend on whether the player is the host, and whether a game is on.

use crate::level::Origin;
use crate::party::{Attendance, GameChoice, Lobby, NextGame, RosterEntry};
use crate::ui::Context;
use crate::ui::widgets::Row;

#[derive(Clone, PartialEq, Eq)]
pub enum LobbyRow {
    Start,
    Game,
    Difficulty,
    Loadout,
    AddBot,
    Remove(String),
    /// Opens the list of those who can be given this seat.
    Seat(String),
    GiveSeat {
        seat: String,
        to: String,
    },
    GiveSeatToBot(String),
    FreeSeat(String),
    TakeNewSeat,
    Name,
    Say,
    Settings,
    Help,
    Back,
    Leave,
}

pub fn rows(context: &Context, is_over_a_game: bool) -> Vec<Row<LobbyRow>> {
    let leave = Row::new(LobbyRow::Leave, if context.party.host.is_some() { "End the party" } else { "Leave" });
    let Some(lobby) = context.party.lobby() else { return vec![leave] };
    let choice = context.party.host.as_ref().map(|party_host| &party_host.choice);
    let seating = choice.into_iter().flat_map(|choice| seat_rows(lobby, choice));
    if is_over_a_game {
        return [Row::new(LobbyRow::Back, "Back")].into_iter().chain(seating).collect();
    }
    let next_game = choice.filter(|_| lobby.game.is_none()).into_iter().flat_map(next_game_rows);
    let own = [
        Row::new(LobbyRow::Name, "Change your name"),
        Row::new(LobbyRow::Say, "Say something"),
        Row::new(LobbyRow::Settings, "Settings"),
        Row::new(LobbyRow::Help, "Help"),
        leave,
    ];
    let new_seat = lobby.is_waiting() && lobby.has_seat_for_newcomer;
    let new_seat = new_seat.then(|| Row::new(LobbyRow::TakeNewSeat, "Take a new seat"));
    new_seat.into_iter().chain(next_game).chain(seating).chain(own).collect()
}

fn next_game_rows(choice: &GameChoice) -> Vec<Row<LobbyRow>> {
    let has_loadout = matches!(choice, GameChoice::New(NextGame { origin: Origin::Night(_), .. }));
    let difficulty = match choice {
        GameChoice::New(next) => Some(next.setup.difficulty.name()),
        GameChoice::Saved(_) => None,
    };
    let difficulty = difficulty.map(|name| Row::new(LobbyRow::Difficulty, "Difficulty").detail(format!("← {name} →")));
    [Row::new(LobbyRow::Start, "Set out"), Row::new(LobbyRow::Game, "Choose the game")]
        .into_iter()
        .chain(difficulty)
        .chain(has_loadout.then(|| Row::new(LobbyRow::Loadout, "Lantern and depth")))
        .collect()
}

fn has_no_person(entry: &RosterEntry) -> bool {
    matches!(entry.attendance, Attendance::Away | Attendance::Free | Attendance::Bot)
}

fn seat_rows(lobby: &Lobby, choice: &GameChoice) -> Vec<Row<LobbyRow>> {
    let has_seats = lobby.game.is_some() || matches!(choice, GameChoice::Saved(_));
    let seats = lobby.listings.iter().filter(|it| has_seats && has_no_person(it));
    let seats = seats.map(|it| Row::new(LobbyRow::Seat(it.name.clone()), format!("Give {}'s seat", it.name)));
    let others = lobby
        .listings
        .iter()
        .filter(|it| matches!(it.attendance, Attendance::Joined | Attendance::OverSsh | Attendance::Bot));
    let others = others.map(|it| &it.name).chain(&lobby.waiting).filter(|name| **name != lobby.you);
    let removals = others.map(|name| Row::new(LobbyRow::Remove(name.clone()), format!("Remove {name}")));
    let bot = lobby.has_seat_for_newcomer.then(|| Row::new(LobbyRow::AddBot, "Fill a seat with a bot"));
    bot.into_iter().chain(seats).chain(removals).collect()
}

/// Who can be given this seat, with those who wait first. `None` if a person has taken it meanwhile.
pub fn rows_for_seat(lobby: &Lobby, seat: &str) -> Option<Vec<Row<LobbyRow>>> {
    let attendance = lobby.listings.iter().find(|it| it.name == seat && has_no_person(it))?.attendance;
    let mut rows = vec![Row::heading(format!("Give {seat}'s seat"))];
    let seated = lobby.listings.iter().filter(|it| !has_no_person(it)).map(|it| &it.name);
    let offer =
        |name: &String| Row::new(LobbyRow::GiveSeat { seat: seat.to_owned(), to: name.clone() }, format!("To {name}"));
    rows.extend(lobby.waiting.iter().map(offer));
    if attendance == Attendance::Away {
        rows.push(Row::new(LobbyRow::FreeSeat(seat.to_owned()), "To whoever comes next"));
    }
    if attendance != Attendance::Bot {
        rows.push(Row::new(LobbyRow::GiveSeatToBot(seat.to_owned()), "To a bot"));
    }
    rows.extend(seated.map(offer));
    rows.push(Row::new(LobbyRow::Back, "Back"));
    Some(rows)
}
