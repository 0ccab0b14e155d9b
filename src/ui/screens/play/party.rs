//! How the play screen differs in a party: its start, its speed and its end.

use super::Play;
use crate::client::Client;
use crate::protocol::{ClientEnd, Status};
use crate::sound::Tune;
use crate::ui::screens::ending::EndScreen;
use crate::ui::{Context, honours};

/// If more inputs than this wait at a party's host, the client has run ahead, and slows down.
const SPARE_INPUTS: u8 = 2;
const SLOWER: u32 = 88;

impl Play {
    pub fn in_party(client: Client, connection: ClientEnd, context: &Context) -> Self {
        let play = Self::new(client, connection, false, context.now);
        Self { is_in_party: true, has_started: true, next_tick: Some(context.now), ..play }
    }

    pub(super) fn ending_together(&self, context: &mut Context) -> EndScreen {
        let view = self.client.view();
        let has_escaped = view.tales().iter().any(|deeds| deeds.status == Status::Escaped);
        context.end_game();
        context.speaker.play(if has_escaped { Tune::Escape } else { Tune::Death });
        let is_night = context.lobby().is_some_and(|lobby| lobby.is_night);
        let rewards = context.change_progress(|progress| honours::earn(&view, is_night, progress)).unwrap_or_default();
        EndScreen::together(self.client.clone(), self.last_seconds.clone(), rewards, context.now)
    }

    /// False before a party's first tick and while it is paused, when inputs would only pile up at the host.
    pub(super) fn is_heeded(&self, context: &Context) -> bool {
        context.membership.as_ref().is_none_or(|party| self.queued.is_some() && !party.is_paused())
    }

    /// Whether a pause or a lost connection needs a redraw. No packet reports these.
    pub(super) fn has_party_changed(&mut self, context: &Context) -> bool {
        let revision = context.membership.as_ref().map_or(0, |party| party.revision);
        std::mem::replace(&mut self.revision, revision) != revision
    }

    pub(super) fn pace(&self, context: &Context) -> u32 {
        match self.queued {
            _ if self.steering.takes_turns => super::turns::HASTE,
            _ if !self.is_in_party => context.settings.speed,
            Some(queued) if queued > SPARE_INPUTS => SLOWER,
            _ => 100,
        }
    }
}
