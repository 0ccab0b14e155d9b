//! The rows of the lobby's menu. They depend on whether the player is the host, and whether a game is on.

use crate::level::Origin;
use crate::party::{Attendance, GameChoice, Lobby, NextGame};
use crate::protocol::MAX_PARTY_SIZE;
use crate::ui::Context;
use crate::ui::widgets::Row;

#[derive(Clone, PartialEq, Eq)]
pub enum LobbyRow {
    Start,
    Game,
    Difficulty,
    Outfit,
    AddBot,
    Remove(String),
    /// Under the name of a seat that is kept, or as someone new under their own.
    JoinAs(String),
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
    let seating = choice.into_iter().flat_map(|_| seat_rows(lobby));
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
    rejoin_rows(lobby).into_iter().chain(next_game).chain(seating).chain(own).collect()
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
        .chain(has_loadout.then(|| Row::new(LobbyRow::Outfit, "Lantern and depth")))
        .collect()
}

fn rejoin_rows(lobby: &Lobby) -> Vec<Row<LobbyRow>> {
    let kept = lobby.names_of(Attendance::Away).filter(|_| lobby.must_choose);
    let kept = kept.map(|name| Row::new(LobbyRow::JoinAs(name.to_owned()), format!("I am {name}")));
    let is_new = lobby.must_choose && lobby.listings.len() <= MAX_PARTY_SIZE;
    kept.chain(is_new.then(|| Row::new(LobbyRow::JoinAs(lobby.you.clone()), "I am new here"))).collect()
}

fn seat_rows(lobby: &Lobby) -> Vec<Row<LobbyRow>> {
    let others = lobby.listings.iter().filter(|it| !matches!(it.attendance, Attendance::Hosting | Attendance::Away));
    let removals = others.map(|it| Row::new(LobbyRow::Remove(it.name.clone()), format!("Remove {}", it.name)));
    let bot = (lobby.listings.len() < MAX_PARTY_SIZE).then(|| Row::new(LobbyRow::AddBot, "Fill a seat with a bot"));
    bot.into_iter().chain(removals).collect()
}
