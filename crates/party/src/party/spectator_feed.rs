//! What a spectator is sent of a game: what one player knows, and then that player's events.
//!
//! It only reads the host, so a spectator cannot change a game or its recording.

use std::time::Duration;

use woodlands_core::grid::Ticks;
use woodlands_game::protocol::{Packet, PlayerId, ToClient, Welcome};
use woodlands_host::host::Host;

use super::message::{Eyes, FromParty, PartyEnd};

/// The least time between two changes of eyes, each of which copies all that a player knows.
const CHANGE_INTERVAL: Duration = Duration::from_millis(200);

#[derive(Default)]
pub struct SpectatorFeed {
    /// False while they have gone back to the lobby.
    pub is_on: bool,
    /// The player whom they have asked for, until they are shown them.
    wanted: Option<PlayerId>,
    shown: Option<PlayerId>,
    /// The scenario is large, so it is sent once for each game.
    has_scenario: bool,
    next_change: Duration,
}

impl SpectatorFeed {
    /// One that starts with the next game, or with the game that is on.
    pub fn on() -> Self {
        Self { is_on: true, ..Self::default() }
    }

    /// With `None`, the party chooses the player.
    pub fn watch(&mut self, player: Option<PlayerId>) {
        self.is_on = true;
        self.wanted = player;
    }

    pub fn stop(&mut self) {
        self.is_on = false;
        self.shown = None;
    }

    /// Sends what a player knows now, if the spectator has just begun to watch or has asked for another.
    pub fn change_eyes(&mut self, host: &Host, line: &PartyEnd, now: Duration) {
        if !self.is_on || now < self.next_change {
            return;
        }
        let wanted = self.wanted.take().filter(|&player| host.view_of(player).is_some());
        let in_woods = || host.views().min_by_key(|view| !view.status().is_in_woods()).map(|view| view.you());
        let player = wanted.or(self.shown).or_else(in_woods).filter(|&player| Some(player) != self.shown);
        let Some(Welcome { scenario, mut knowledge }) = player.and_then(|player| host.welcome_of(player)) else {
            return;
        };
        // Nobody reads what was said before they came.
        knowledge.state.party.chat.clear();
        let scenario = (!self.has_scenario).then_some(scenario);
        line.send(FromParty::Eyes(Box::new(Eyes { scenario, knowledge })));
        self.has_scenario = true;
        self.shown = player;
        self.next_change = now + CHANGE_INTERVAL;
    }

    /// Sends the watched player's events of the tick that has just run.
    pub fn send_tick(&self, host: &Host, line: &PartyEnd) {
        if let Some(player) = self.shown {
            let tick = host.last_tick();
            let packet = Packet { tick: Ticks(tick.number), applied: None, events: tick.events_of(player).to_vec() };
            line.send(FromParty::Game(ToClient::Packet(packet)));
        }
    }
}
