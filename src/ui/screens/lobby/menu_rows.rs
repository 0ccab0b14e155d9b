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
    let choice = context.party.host.as_ref().map(|party_host| &party_host.choice);
    rows_in(context.party.lobby(), choice, is_over_a_game)
}

/// Only the host has a `choice`.
fn rows_in(lobby: Option<&Lobby>, choice: Option<&GameChoice>, is_over_a_game: bool) -> Vec<Row<LobbyRow>> {
    let leave = Row::new(LobbyRow::Leave, if choice.is_some() { "End the party" } else { "Leave" });
    let Some(lobby) = lobby else { return vec![leave] };
    let seating = choice.into_iter().flat_map(|choice| seat_rows(lobby, choice));
    if is_over_a_game {
        return [Row::new(LobbyRow::Back, "Back")].into_iter().chain(seating).collect();
    }
    let next_game =
        choice.filter(|_| lobby.game.is_none()).into_iter().flat_map(|choice| next_game_rows(lobby, choice));
    let own = [
        Row::new(LobbyRow::Name, "Change your name"),
        Row::new(LobbyRow::Say, "Say something"),
        Row::new(LobbyRow::Settings, "Settings"),
        Row::new(LobbyRow::Help, "Help"),
        leave,
    ];
    let new_seat = lobby.is_waiting() && lobby.has_seat_for_newcomer;
    let new_seat = new_seat.then(|| Row::new(LobbyRow::TakeNewSeat, "Take a new seat"));
    // A host without a seat most likely owns one of the saved ones, so those come before a new seat.
    let (first, seating): (Vec<_>, Vec<_>) =
        seating.partition(|row| lobby.is_waiting() && matches!(row.value(), Some(LobbyRow::Seat(_))));
    first.into_iter().chain(new_seat).chain(next_game).chain(seating).chain(own).collect()
}

fn next_game_rows(lobby: &Lobby, choice: &GameChoice) -> Vec<Row<LobbyRow>> {
    let start = match lobby.missing_players {
        0 => "Set out".to_owned(),
        1 => "Set out with a bot".to_owned(),
        bots => format!("Set out with {bots} bots"),
    };
    let has_loadout = matches!(choice, GameChoice::New(NextGame { origin: Origin::Night(_), .. }));
    let difficulty = match choice {
        GameChoice::New(next) => Some(next.setup.difficulty.name()),
        GameChoice::Saved(_) => None,
    };
    let difficulty = difficulty.map(|name| Row::new(LobbyRow::Difficulty, "Difficulty").detail(format!("← {name} →")));
    [Row::new(LobbyRow::Start, start), Row::new(LobbyRow::Game, "Choose the game")]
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ui::widgets::Menu;

    #[test]
    fn a_host_without_a_seat_is_offered_a_saved_seat_before_a_new_one() {
        let seat = RosterEntry { name: "Wren".to_owned(), attendance: Attendance::Away, round_trip_millis: 0 };
        let seated =
            Lobby { you: "Host".to_owned(), listings: vec![seat], has_seat_for_newcomer: true, ..Lobby::default() };
        let waiting = Lobby { waiting: vec!["Host".to_owned()], ..seated.clone() };
        let choice = GameChoice::Saved("old.session".into());
        let selected = |lobby: &Lobby| Menu::new(rows_in(Some(lobby), Some(&choice), false)).selected().cloned();
        assert!(selected(&waiting) == Some(LobbyRow::Seat("Wren".to_owned())));
        assert!(selected(&seated) == Some(LobbyRow::Start));
    }
}
