//! The party that this player is in or hosts, if there is one. The lobby and the play screen use it.

use woodlands_party::party::{Attendance, Audience, HostCommand, Lobby, ToParty};
use woodlands_party::profile::Folders;

use super::party_client::PartyClient;
use super::party_host::{HostingPlan, PartyHost};

pub struct PartyLink {
    /// It fails except on this computer's own terminal.
    pub start_hosting: fn(HostingPlan, &Folders) -> Result<PartyHost, String>,
    /// The party that this player hosts.
    pub host: Option<PartyHost>,
    /// This player's connection to a party, their own or another's.
    pub client: Option<PartyClient>,
}

impl Default for PartyLink {
    fn default() -> Self {
        Self { start_hosting: |_, _| Err("this screen cannot host".to_owned()), host: None, client: None }
    }
}

impl PartyLink {
    pub fn lobby(&self) -> Option<&Lobby> {
        self.client.as_ref()?.lobby.as_ref()
    }

    pub fn audience(&self) -> Audience<'_> {
        Audience {
            spectators: self.lobby().map(|lobby| &lobby.spectators[..]).unwrap_or_default(),
            asides: self.client.as_ref().map(|client| &client.asides[..]).unwrap_or_default(),
        }
    }

    /// Whether a pause would need nobody else's consent.
    pub fn may_pause(&self) -> bool {
        let is_alone = |lobby: &Lobby| {
            lobby.waiting.is_empty()
                && lobby.listings.iter().all(|it| !matches!(it.attendance, Attendance::Joined | Attendance::OverSsh))
        };
        self.lobby().is_none_or(is_alone)
    }

    pub fn send(&self, message: ToParty) {
        if let Some(party_client) = &self.client {
            party_client.send(message);
        }
    }

    /// Does nothing unless this screen hosts.
    pub fn instruct(&self, command: HostCommand) {
        if let Some(party_host) = &self.host {
            party_host.instruct(command);
        }
    }
}
