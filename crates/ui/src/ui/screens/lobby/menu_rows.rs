//! The rows of the lobby's menu. They depend on whether the player is the host, and whether a game is on.

use woodlands_core::level::Origin;
use woodlands_party::party::{Attendance, GameChoice, Lobby, MAX_SPECTATORS, NextGame, RosterEntry};

use crate::ui::Context;
use crate::ui::widgets::Row;

#[derive(Clone, PartialEq, Eq)]
pub enum LobbyRow {
    /// Says whether this player is ready. The game starts when all are.
    Ready(bool),
    Start,
    Game,
    Resume,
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
    Watch,
    Name,
    Say,
    Chat,
    Tally,
    Settings,
    Help,
    Back,
    Leave,
}

/// Which of the optional rows have anything to show.
#[derive(Clone, Copy, Default)]
struct Extras {
    has_saved_games: bool,
    has_chat: bool,
    has_tally: bool,
}

pub fn rows(context: &Context, is_over_a_game: bool, has_saved_games: bool) -> Vec<Row<LobbyRow>> {
    let choice = context.party.host.as_ref().map(|party_host| &party_host.choice);
    let client = context.party.client.as_ref();
    let extras = Extras {
        has_saved_games,
        has_chat: client.is_some_and(|client| !client.chat.is_empty()),
        has_tally: client.is_some_and(|client| !client.tally.games.is_empty()),
    };
    rows_in(context.party.lobby(), choice, is_over_a_game, extras)
}

/// Only the host has a `choice`.
fn rows_in(
    lobby: Option<&Lobby>,
    choice: Option<&GameChoice>,
    is_over_a_game: bool,
    extras: Extras,
) -> Vec<Row<LobbyRow>> {
    let leave = Row::new(LobbyRow::Leave, if choice.is_some() { "End the party" } else { "Leave" });
    let Some(lobby) = lobby else { return vec![leave] };
    let seating = choice.into_iter().flat_map(|choice| seat_rows(lobby, choice));
    if is_over_a_game {
        return [Row::new(LobbyRow::Back, "Back")].into_iter().chain(seating).collect();
    }
    // A host without a seat most likely owns one of the saved ones, so those come before a new seat.
    let (mut rows, seating): (Vec<_>, Vec<_>) =
        seating.partition(|row| lobby.is_waiting() && matches!(row.value(), Some(LobbyRow::Seat(_))));
    let has_no_seat = lobby.is_waiting() || lobby.is_spectator();
    let is_between_games = lobby.game.is_none();
    let may_watch = choice.is_none() && (lobby.is_spectator() || lobby.spectators.len() < MAX_SPECTATORS);
    if has_no_seat && lobby.has_seat_for_newcomer {
        rows.push(Row::new(
            LobbyRow::TakeNewSeat,
            if lobby.is_spectator() { "Take a seat" } else { "Take a new seat" },
        ));
    }
    match choice {
        Some(choice) if is_between_games => rows.extend(next_game_rows(lobby, choice, extras.has_saved_games)),
        None if is_between_games && !has_no_seat => {
            let label = if lobby.is_ready() { "I am not ready" } else { "I am ready" };
            rows.push(Row::new(LobbyRow::Ready(!lobby.is_ready()), label));
        }
        None if !is_between_games && has_no_seat && may_watch => rows.push(Row::new(LobbyRow::Watch, "Watch the game")),
        _ => {}
    }
    // A large party has so many of these that they would push the rest off the screen.
    let (removals, seating): (Vec<_>, Vec<_>) =
        seating.into_iter().partition(|row| matches!(row.value(), Some(LobbyRow::Remove(_))));
    rows.extend(seating);
    rows.extend([Row::new(LobbyRow::Name, "Change your name"), Row::new(LobbyRow::Say, "Say something")]);
    rows.extend(extras.has_chat.then(|| Row::new(LobbyRow::Chat, "Read the chat")));
    rows.extend(extras.has_tally.then(|| Row::new(LobbyRow::Tally, "Tonight's games")));
    if may_watch && is_between_games && !lobby.is_spectator() {
        rows.push(Row::new(LobbyRow::Watch, "Only watch"));
    }
    rows.extend([Row::new(LobbyRow::Settings, "Settings"), Row::new(LobbyRow::Help, "Help")]);
    rows.extend(removals);
    rows.push(leave);
    rows
}

fn next_game_rows(lobby: &Lobby, choice: &GameChoice, has_saved_games: bool) -> Vec<Row<LobbyRow>> {
    let start = match lobby.missing_players {
        0 => "Set out".to_owned(),
        1 => "Set out with a bot".to_owned(),
        bots => format!("Set out with {bots} bots"),
    };
    let mut rows = if lobby.is_ready() {
        vec![Row::new(LobbyRow::Ready(false), "I am not ready"), Row::new(LobbyRow::Start, "Set out without waiting")]
    } else {
        vec![Row::new(LobbyRow::Ready(true), start)]
    };
    rows.push(Row::new(LobbyRow::Game, "Choose the game"));
    if let GameChoice::New(NextGame { setup, origin, .. }) = choice {
        rows.push(Row::new(LobbyRow::Difficulty, "Difficulty").detail(format!("← {} →", setup.difficulty.name())));
        rows.extend(matches!(origin, Origin::Night(_)).then(|| Row::new(LobbyRow::Loadout, "Lantern and depth")));
    }
    rows.extend(has_saved_games.then(|| Row::new(LobbyRow::Resume, "Resume a saved game")));
    rows
}

fn has_no_person(entry: &RosterEntry) -> bool {
    !entry.attendance.is_present()
}

fn seat_rows(lobby: &Lobby, choice: &GameChoice) -> Vec<Row<LobbyRow>> {
    let has_seats = lobby.game.is_some() || matches!(choice, GameChoice::Saved(_));
    let seats = lobby.listings.iter().filter(|it| has_seats && has_no_person(it));
    let seats = seats.map(|it| Row::new(LobbyRow::Seat(it.name.clone()), format!("Give {}'s seat", it.name)));
    let others = lobby
        .listings
        .iter()
        .filter(|it| matches!(it.attendance, Attendance::Joined | Attendance::OverSsh | Attendance::Bot));
    let others =
        others.map(|it| &it.name).chain(&lobby.waiting).chain(&lobby.spectators).filter(|name| **name != lobby.you);
    let removals = others.map(|name| Row::new(LobbyRow::Remove(name.clone()), format!("Remove {name}")));
    let bot = lobby.has_seat_for_newcomer.then(|| Row::new(LobbyRow::AddBot, "Fill a seat with a bot"));
    bot.into_iter().chain(seats).chain(removals).collect()
}

/// Who can be given this seat, with those who wait or watch first. `None` if a person has taken it meanwhile.
pub fn rows_for_seat(lobby: &Lobby, seat: &str) -> Option<Vec<Row<LobbyRow>>> {
    let attendance = lobby.listings.iter().find(|it| it.name == seat && has_no_person(it))?.attendance;
    let mut rows = vec![Row::heading(format!("Give {seat}'s seat"))];
    let seated = lobby.listings.iter().filter(|it| !has_no_person(it)).map(|it| &it.name);
    let offer =
        |name: &String| Row::new(LobbyRow::GiveSeat { seat: seat.to_owned(), to: name.clone() }, format!("To {name}"));
    rows.extend(lobby.waiting.iter().chain(&lobby.spectators).map(offer));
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
        let seated = Lobby {
            you: "Host".to_owned(),
            listings: vec![seat],
            unready: vec!["Host".to_owned()],
            has_seat_for_newcomer: true,
            ..Lobby::default()
        };
        let waiting = Lobby { waiting: vec!["Host".to_owned()], ..seated.clone() };
        let choice = GameChoice::Saved("old.session".into());
        let selected = |lobby: &Lobby| {
            Menu::new(rows_in(Some(lobby), Some(&choice), false, Extras::default())).selected().cloned()
        };
        assert!(selected(&waiting) == Some(LobbyRow::Seat("Wren".to_owned())));
        assert!(selected(&seated) == Some(LobbyRow::Ready(true)));
    }
}
