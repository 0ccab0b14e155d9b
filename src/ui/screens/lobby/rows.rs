//! The rows of the lobby's menu. They depend on whether the player is the host, and whether a game is on.

use crate::level::Origin;
use crate::party::{Attendance, GameChoice, Lobby, NextGame};
use crate::protocol::LARGEST_PARTY;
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
    ComeAs(String),
    Name,
    Say,
    Settings,
    Help,
    Back,
    Leave,
}

pub fn rows(context: &Context, is_over_a_game: bool) -> Vec<Row<LobbyRow>> {
    let leave = Row::new(LobbyRow::Leave, if context.leadership.is_some() { "End the party" } else { "Leave" });
    let Some(lobby) = context.lobby() else { return vec![leave] };
    let choice = context.leadership.as_ref().map(|leadership| &leadership.choice);
    let seating = choice.into_iter().flat_map(|_| seating(lobby));
    if is_over_a_game {
        return [Row::new(LobbyRow::Back, "Back")].into_iter().chain(seating).collect();
    }
    let next_game = choice.filter(|_| lobby.game.is_none()).into_iter().flat_map(next_game);
    let own = [
        Row::new(LobbyRow::Name, "Change your name"),
        Row::new(LobbyRow::Say, "Say something"),
        Row::new(LobbyRow::Settings, "Settings"),
        Row::new(LobbyRow::Help, "Help"),
        leave,
    ];
    coming_back(lobby).into_iter().chain(next_game).chain(seating).chain(own).collect()
}

fn next_game(choice: &GameChoice) -> Vec<Row<LobbyRow>> {
    let is_night = matches!(choice, GameChoice::New(NextGame { origin: Origin::Night(_), .. }));
    let difficulty = match choice {
        GameChoice::New(next) => Some(next.setup.difficulty.name()),
        GameChoice::Saved(_) => None,
    };
    let difficulty = difficulty.map(|name| Row::new(LobbyRow::Difficulty, "Difficulty").detail(format!("← {name} →")));
    [Row::new(LobbyRow::Start, "Set out"), Row::new(LobbyRow::Game, "Choose the game")]
        .into_iter()
        .chain(difficulty)
        .chain(is_night.then(|| Row::new(LobbyRow::Outfit, "Lantern and depth")))
        .collect()
}

fn coming_back(lobby: &Lobby) -> Vec<Row<LobbyRow>> {
    let kept = lobby.names_of(Attendance::Away).filter(|_| lobby.must_choose);
    let kept = kept.map(|name| Row::new(LobbyRow::ComeAs(name.to_owned()), format!("I am {name}")));
    let is_new = lobby.must_choose && lobby.listings.len() <= LARGEST_PARTY;
    kept.chain(is_new.then(|| Row::new(LobbyRow::ComeAs(lobby.you.clone()), "I am new here"))).collect()
}

fn seating(lobby: &Lobby) -> Vec<Row<LobbyRow>> {
    let others = lobby.listings.iter().filter(|it| !matches!(it.attendance, Attendance::Hosting | Attendance::Away));
    let removals = others.map(|it| Row::new(LobbyRow::Remove(it.name.clone()), format!("Remove {}", it.name)));
    let bot = (lobby.listings.len() < LARGEST_PARTY).then(|| Row::new(LobbyRow::AddBot, "Fill a seat with a bot"));
    bot.into_iter().chain(removals).collect()
}
