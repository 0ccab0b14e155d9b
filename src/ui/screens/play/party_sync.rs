//! Keeps the play screen in step with a party's host, whose clock does not wait for this player.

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
}

impl PartySync {
    /// False before the first tick and during a pause, when inputs would only pile up at the host.
    pub fn host_takes_input(&self, party: &PartyLink) -> bool {
        self.queued_inputs.is_some() && !party.lobby().is_some_and(|lobby| lobby.is_paused)
    }

    /// Whether a pause or a lost connection needs a redraw. No packet reports these.
    pub fn take_change(&mut self, party: &PartyLink) -> bool {
        let revision = party.client.as_ref().map_or(0, |client| client.revision);
        std::mem::replace(&mut self.revision, revision) != revision
    }

    pub fn speed_percent(&self) -> u32 {
        if self.queued_inputs.is_some_and(|queued| queued > SPARE_INPUTS) { CATCH_UP_SPEED } else { 100 }
    }
}
