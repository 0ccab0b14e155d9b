//! How the play screen differs in a party: its start and its speed.

use super::PlayScreen;
use crate::client::Client;
use crate::protocol::ClientEnd;
use crate::ui::Context;

/// If more inputs than this wait at a party's host, the client has run ahead, and slows down.
const SPARE_INPUTS: u8 = 2;
const CATCH_UP_SPEED: u32 = 88;

impl PlayScreen {
    pub fn in_party(client: Client, connection: ClientEnd, context: &mut Context) -> Self {
        let untried = context.party_client.as_ref().and_then(crate::ui::PartyClient::game_info);
        if let Some(game) = &untried {
            context.warn_if_repeated(game);
        }
        let play = Self::new(client, connection, false, context.now);
        Self { is_in_party: true, untried, has_started: true, next_tick: Some(context.now), ..play }
    }

    /// False before a party's first tick and while it is paused, when inputs would only pile up at the host.
    pub(super) fn host_takes_input(&self, context: &Context) -> bool {
        context.party_client.as_ref().is_none_or(|party| self.queued_inputs.is_some() && !party.is_paused())
    }

    /// Whether a pause or a lost connection needs a redraw. No packet reports these.
    pub(super) fn has_party_changed(&mut self, context: &Context) -> bool {
        let revision = context.party_client.as_ref().map_or(0, |party| party.revision);
        std::mem::replace(&mut self.revision, revision) != revision
    }

    pub(super) fn speed_percent(&self, context: &Context) -> u32 {
        match self.queued_inputs {
            _ if self.steering.takes_turns => super::turn_mode::AUTO_TRAVEL_SPEED,
            _ if !self.is_in_party => context.settings.speed,
            Some(queued) if queued > SPARE_INPUTS => CATCH_UP_SPEED,
            _ => 100,
        }
    }
}
