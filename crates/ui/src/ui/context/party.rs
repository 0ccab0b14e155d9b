//! Operations on the party that also need the settings, the folders or a warning.

use woodlands_core::common::{Difficulty, Loadout};
use woodlands_core::level::Origin;
use woodlands_game::client::Client;
use woodlands_game::protocol::Packet;
use woodlands_game::server::Setup;
use woodlands_host::host::not_saved_message;
use woodlands_party::party::{GameChoice, HostNotice, Identity, NextGame};

use super::Context;

impl Context {
    /// The name that the player has chosen. If it is empty, the party gives them one.
    pub fn own_name(&self) -> String {
        self.settings.name.clone()
    }

    /// Reads and checks a level for a party.
    pub(in crate::ui) fn next_game(&self, origin: Origin, difficulty: Option<Difficulty>) -> Result<NextGame, String> {
        let setup = Setup::of(&origin, origin.fresh_seed(), difficulty, self.tuning.as_ref());
        Ok(NextGame {
            setup: setup.map_err(|report| report.to_string())?,
            origin,
            keeps_seed: false,
            is_practice: false,
        })
    }

    pub(in crate::ui) fn choose_game(&mut self, next: Result<NextGame, String>) {
        match (next, &mut self.party.host) {
            (Ok(next), Some(party_host)) => party_host.choose(next),
            (Ok(_), None) => {}
            (Err(report), _) => self.warn(report.lines().take(2).collect()),
        }
    }

    /// Makes the next game a night with this loadout, at the same difficulty.
    pub(in crate::ui) fn choose_loadout(&mut self, loadout: Loadout) {
        let Some(GameChoice::New(next)) = self.party.host.as_ref().map(|it| &it.choice) else { return };
        self.choose_game(self.next_game(Origin::Night(loadout), Some(next.setup.difficulty)));
    }

    /// Cycles the next game's difficulty, and keeps its level and seed.
    pub(in crate::ui) fn shift_difficulty(&mut self, by: usize) {
        let Some(GameChoice::New(next)) = self.party.host.as_ref().map(|it| it.choice.clone()) else { return };
        let difficulty = Difficulty::ALL[(next.setup.difficulty as usize + by) % Difficulty::ALL.len()];
        let setup = Setup::at(&next.setup.level, next.setup.seed, difficulty);
        let setup = setup.with_lantern(next.setup.tuning.loadout.lantern).tuned(self.tuning.as_ref());
        self.choose_game(setup.map(|setup| NextGame { setup, ..next }).map_err(|report| report.to_string()));
    }

    /// Copies one command only, because a shell would run each line that is pasted into it.
    pub(in crate::ui) fn copy_invite(&mut self, is_for_ssh: bool) {
        let Some(invite) = self.party.host.as_ref().map(|party_host| &party_host.listener.invite) else { return };
        self.outbox.to_copy = Some(if is_for_ssh { invite.ssh_command() } else { invite.join_command() });
    }

    pub(in crate::ui) fn record(&mut self, client: &Client, packet: &Packet) {
        if let Some(Err(error)) =
            self.party.client.as_mut().map(|it| it.record(client, packet, &self.folders.sessions()))
        {
            self.warn(not_saved_message(&error));
        }
    }

    pub(super) fn drive_party(&mut self) {
        if let Some(party_host) = &mut self.party.host {
            party_host.tell_met(&self.known_creatures);
        }
        if let Some(party_client) = &mut self.party.client {
            party_client.relay();
            for late in std::mem::take(&mut party_client.late_results) {
                self.apply_late_result(&late);
            }
        }
        if let Some(why) = self.party.client.as_mut().and_then(|it| it.name_refusal.take()) {
            self.warn(why.message().to_owned());
        }
        let notices: Vec<_> = self.party.host.iter().flat_map(|it| it.party.notices.try_iter()).collect();
        self.show_notices(notices);
    }

    /// If this player is the host, this also saves the game and disconnects everyone.
    pub(in crate::ui) fn leave_party(&mut self) {
        if let Some(mut party_host) = self.party.host.take() {
            self.show_notices(party_host.party.disband());
        }
        self.party.client = None;
        self.save_encounters();
    }

    fn show_notices(&mut self, notices: Vec<HostNotice>) {
        for notice in notices {
            match notice {
                HostNotice::Event(_) => {}
                HostNotice::Warning(why) => self.warn(why),
                HostNotice::ChangeInvite(members) => self.change_invite(members),
                HostNotice::Won(origin) => self.lead_on(origin),
                HostNotice::Resumed(next) => {
                    if let Some(party_host) = &mut self.party.host {
                        party_host.choice = GameChoice::New(*next);
                    }
                }
                HostNotice::Recording(path) => {
                    if let Some(party_client) = &mut self.party.client {
                        party_client.recording = path;
                    }
                }
            }
        }
    }

    fn lead_on(&mut self, won: Origin) {
        if let Some(Err(report)) =
            self.party.host.as_mut().map(|it| it.lead_on(won, &self.folders, self.tuning.as_ref()))
        {
            self.warn(report.to_string().lines().take(2).collect());
        }
    }

    fn change_invite(&mut self, members: Vec<Identity>) {
        match self.party.host.as_mut().map(|party_host| party_host.listener.change_invite(members)) {
            Some(Ok(())) => {
                self.warn("The invite has changed. The old one works only for those in the party.".to_owned());
            }
            Some(Err(why)) => self.warn(format!("The invite has not changed: {why}")),
            None => {}
        }
    }
}
