//! Passes chat to everyone in a party, whether it was said in the lobby or in a game.

use woodlands_game::protocol::SyncEvent;
use woodlands_host::host::Host;

use super::message::{ChatMessage, FromParty};
use super::roster::PartyRoster;

pub fn send_to_all(roster: &PartyRoster, message: &ChatMessage) {
    for member in roster.everyone().filter(|_| !message.text.is_empty()) {
        member.arrival.line.send(FromParty::Chat(message.clone()));
    }
}

/// Passes on what the players said in the tick that has just run. Each of them is told all of it, so one will do.
pub fn pass_on_game_chat(roster: &PartyRoster, host: &Host) {
    let Some(listener) = host.views().next() else { return };
    for event in host.last_tick().events_of(listener.you()) {
        if let SyncEvent::Said { by, text } = event {
            let speaker = listener.party().name_of(*by).to_owned();
            send_to_all(roster, &ChatMessage { speaker, text: text.clone(), aside_at: None });
        }
    }
}
