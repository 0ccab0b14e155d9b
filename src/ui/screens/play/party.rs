//! How the play screen differs in a party: its start, its speed and its end.

use super::PlayScreen;
use crate::audio::Tune;
use crate::client::Client;
use crate::protocol::{ClientEnd, Status};
use crate::ui::screens::ending::EndScreen;
use crate::ui::{Context, awards};

/// If more inputs than this wait at a party's host, the client has run ahead, and slows down.
const SPARE_INPUTS: u8 = 2;
const CATCH_UP_SPEED: u32 = 88;

impl PlayScreen {
    pub fn in_party(client: Client, connection: ClientEnd, context: &Context) -> Self {
        let play = Self::new(client, connection, false, context.now);
        Self { is_in_party: true, has_started: true, next_tick: Some(context.now), ..play }
    }

    pub(super) fn ending_together(&self, context: &mut Context) -> EndScreen {
        let view = self.client.view();
        let has_escaped = view.player_summaries().iter().any(|deeds| deeds.status == Status::Escaped);
        context.end_game();
        context.speaker.play(if has_escaped { Tune::Escape } else { Tune::Death });
        let is_night = context.lobby().is_some_and(|lobby| lobby.is_night);
        let rewards = context.change_progress(|progress| awards::earn(&view, is_night, progress)).unwrap_or_default();
        EndScreen::together(self.client.clone(), self.last_seconds.clone(), rewards, context.now)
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
