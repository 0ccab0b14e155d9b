//! Keeps the play screen in step with a party's host, whose clock does not wait for this player.

use woodlands_party::party::{Lobby, Pause, ToParty};

use crate::ui::party_link::PartyLink;

/// If more inputs than this wait at the host, the client has run ahead, and slows down.
const SPARE_INPUTS: u8 = 2;
const CATCH_UP_SPEED: u32 = 88;

#[derive(Default)]
pub struct PartySync {
    /// How many inputs were waiting at the host. `None` until it has begun to tick.
    pub queued_inputs: Option<u8>,
    /// The lobby revision that was last drawn.
    revision: u32,
    /// What this player has open, if it asks for a pause.
    asks_from: Option<PauseCause>,
    was_counting_down: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PauseCause {
    Menu,
    /// The map, opened from the menu during a pause.
    Map,
}

impl PartySync {
    /// False before the first tick and during a pause, when inputs would only pile up at the host.
    pub fn host_takes_input(&self, party: &PartyLink) -> bool {
        self.queued_inputs.is_some() && !party.lobby().is_some_and(Lobby::is_paused)
    }

    /// Whether a pause or a lost connection needs a redraw. No packet reports these.
    pub fn take_change(&mut self, party: &PartyLink) -> bool {
        let revision = party.client.as_ref().map_or(0, |client| client.revision);
        std::mem::replace(&mut self.revision, revision) != revision
    }

    pub fn ask_for_pause(&mut self, cause: PauseCause, party: &PartyLink) {
        self.asks_from = Some(cause);
        party.send(ToParty::Pause(true));
    }

    /// Takes back this player's consent if this was its cause, which also ends a pause.
    pub fn withdraw(&mut self, cause: PauseCause, party: &PartyLink) {
        if self.asks_from.take_if(|asks_from| *asks_from == cause).is_some() {
            party.send(ToParty::Pause(false));
        }
    }

    /// Whether a pause has just begun to count down. If so, whatever covers the game must close.
    pub fn take_countdown(&mut self, party: &PartyLink) -> bool {
        let is_counting_down = party.lobby().is_some_and(|lobby| matches!(lobby.pause, Pause::EndsIn(_)));
        let has_begun = !std::mem::replace(&mut self.was_counting_down, is_counting_down) && is_counting_down;
        if let Some(cause) = self.asks_from.filter(|_| has_begun) {
            self.withdraw(cause, party);
        }
        has_begun
    }

    pub fn speed_percent(&self) -> u32 {
        if self.queued_inputs.is_some_and(|queued| queued > SPARE_INPUTS) { CATCH_UP_SPEED } else { 100 }
    }
}
